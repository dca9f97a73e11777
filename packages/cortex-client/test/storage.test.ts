import { expect, test } from '@jest/globals';
import { connect, failureOf, group, serve } from './support.ts';

// The bodies are those of Cortex 1.17.2 and 1.21.1.
const PATH = '/data/rules/team-a/bnM=/YWFh';
const TOO_LONG = {
  GET: [
    400,
    `failed to get rule group bnM=/YWFh: stat ${PATH}: stat ${PATH}: file name too long\n`,
  ],
  POST: [500, `open ${PATH}: file name too long\n`],
  DELETE: [
    500,
    JSON.stringify({ status: 'error', error: `rm ${PATH}: unlinkat ${PATH}: file name too long` }),
  ],
};

test('a name that the filesystem store cannot hold is absent, and is refused without a retry', async () => {
  const server = await serve(({ method }) => TOO_LONG[method]);
  const client = connect(server.url);
  expect(await client.getRuleGroup('ns', 'g')).toBeUndefined();
  expect(await client.createRuleGroupLister((each) => each, 'ns')()).toEqual(new Map());
  await client.deleteRuleGroup('ns', 'g');
  expect(await failureOf(client.setRuleGroup('ns', group))).toMatchObject({
    kind: 'Refused',
    mayHaveWritten: false,
    message: expect.stringMatching(/189 bytes/),
  });
  expect(server.requests).toHaveLength(4);
});

test("the same error in a tenant's list does not make the tenant empty", async () => {
  const client = connect((await serve(TOO_LONG.GET)).url);
  expect((await failureOf(client.listRuleGroups())).kind).toBe('ServerError');
});

test.each([
  ['alertmanager storage object access denied\n', 'ServerError', /its own bucket/],
  ['forbidden\n', 'Unauthorized', /check the credentials/],
])('a 403 with %j is %s', async (body, kind, message) => {
  const error = await failureOf(connect((await serve([403, body])).url).getAlertmanagerConfig());
  expect(error).toMatchObject({ kind, message: expect.stringMatching(message) });
});
