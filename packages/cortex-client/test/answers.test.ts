import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  ACCEPTED,
  connect,
  everyCall,
  failureOf,
  group,
  NO_GROUPS,
  serve,
  YAML,
} from './support.ts';

describe.each(Object.entries(everyCall))('%s', (operation, call) => {
  test('never follows a redirect', async () => {
    for (const status of [301, 302, 307, 308]) {
      const { url, requests } = await serve([status, '', { location: '/api/v1/rules/ns' }]);
      const error = await failureOf(call(connect(url)));
      expect(error).toMatchObject({ kind: 'WrongUrl', status, operation });
      expect(error.message).toContain('redirect');
      expect(requests).toHaveLength(1);
    }
  });

  test('does not take a login page for success, whatever its status and type', async () => {
    for (const status of [200, 201, 202]) {
      for (const type of ['text/html', 'text/plain']) {
        const { url } = await serve([status, '<html>Sign in</html>', { 'content-type': type }]);
        expect((await failureOf(call(connect(url)))).kind).toBe('InvalidResponse');
      }
    }
  });
});

test.each(Object.entries(everyCall).filter(([name]) => name !== 'getBuildInfo'))(
  '%s takes no other 404 for absence',
  async (_, call) => {
    for (const body of ['404 page not found\n', '', 'upstream: group does not exist here']) {
      const error = await failureOf(call(connect((await serve([404, body])).url)));
      expect(error.kind).toBe('WrongUrl');
      expect(error.message).toContain('API not found here');
    }
  },
);

test('deleting a group that an object store does not have succeeds', async () => {
  const { url } = await serve([404, 'group does not exist\n']);
  await expect(connect(url).deleteRuleGroup('ns', 'g')).resolves.toBeUndefined();
});

test('the empty config that the fallback leaves is absent', async () => {
  const { url } = await serve([200, 'template_files: {}\nalertmanager_config: ""\n', YAML]);
  expect(await connect(url).getAlertmanagerConfig()).toBeUndefined();
});

test('a blank config can be told from none', async () => {
  const { url } = await serve([200, 'template_files: {}\nalertmanager_config: ""\n', YAML]);
  const document = await connect(url).getAlertmanagerConfig({ includeBlank: true });
  expect(document).toEqual({ config: '', templateFiles: {} });
});

test.each([
  [200, '[]', false],
  [200, '[{"status":{"state":"expired"}}]', false],
  [200, '[{"status":{"state":"expired"}},{"status":{"state":"pending"}}]', true],
  [404, 'the Alertmanager is not configured\n', false],
  [404, '404 page not found\n', 'WrongUrl'],
])('after %i %j, the tenant has silences: %s', async (status, body, expected) => {
  const { url } = await serve([status, body]);
  expect(
    await connect(url)
      .hasSilences()
      .catch(({ kind }) => kind),
  ).toBe(expected);
});

test("silences are also looked for under the Helm chart's prefix", async () => {
  const { url } = await serve((request) =>
    request.url === '/cortex/api/prom/alertmanager/api/v2/silences' ? [200, '[]'] : [404, '<html>'],
  );
  expect(await connect(`${url}/cortex`).hasSilences()).toBe(false);
});

test.each(['', '\n', '{}', 'OK', 'ns:\n', 'status: ok', 'ns:\n    - name: |4-\n        a\n'])(
  'the list %j is invalid, not empty',
  async (body) => {
    const { url } = await serve([200, body]);
    expect((await failureOf(connect(url).listRuleGroups())).kind).toBe('InvalidResponse');
  },
);

test('an answer without a config is invalid, not absent', async () => {
  const { url } = await serve([200, '{"status":"ok"}']);
  expect((await failureOf(connect(url).getAlertmanagerConfig())).kind).toBe('InvalidResponse');
});

test('another group than the one asked for is invalid', async () => {
  const { url } = await serve([200, JSON.stringify(group), YAML]);
  expect((await failureOf(connect(url).getRuleGroup('ns', '/g'))).kind).toBe('InvalidResponse');
});

test("a write needs Cortex's own success status", async () => {
  const { url } = await serve([200, ACCEPTED[1]]);
  expect((await failureOf(connect(url).setRuleGroup('ns', group))).kind).toBe('InvalidResponse');
});

test('an answer past the size limit is dropped without waiting for its end', async () => {
  const { url } = await serve((_, response) => void response.write('#'.repeat(2000)));
  const error = await failureOf(connect(url, { maxResponseBytes: 1000 }).listRuleGroups());
  expect(error.kind).toBe('InvalidResponse');
  expect(error.message).toContain('maxResponseBytes');
});

test.each(['\n', ', \n'])('the empty refusal %j points at PromQL', async (body) => {
  const { url } = await serve([400, body]);
  const error = await failureOf(connect(url).setRuleGroup('ns', group));
  expect(error.message).toMatch(/gave no reason.*invalid PromQL/);
});

test.each([
  ['too many templates in the configuration: 3 (limit: 2)', 'AlertmanagerTemplatesCount'],
  ['template a b.tmpl is too big: 30 bytes (limit: 20 bytes)', 'AlertmanagerTemplateSize'],
  ['undefined receiver "template a is too big: 30 bytes (limit: 20 bytes)"', undefined],
  ['unknown unit per-user rule groups limit (limit: 2 actual: 3) exceeded', undefined],
])('the refusal "%s" is by the limit %s', async (reason, limit) => {
  const { url } = await serve([400, `error validating Alertmanager config: ${reason}\n`]);
  const error = await failureOf(everyCall.setAlertmanagerConfig(connect(url)));
  expect([error.kind, error.limit]).toEqual(['Refused', limit]);
});

test('an unsupported single read is tried once, and then the list is used', async () => {
  const { url, requests } = await serve((request) =>
    request.url === '/api/v1/rules'
      ? [200, JSON.stringify({ ns: [group] }), YAML]
      : [400, 'GetRuleGroup unsupported in rule local store\n'],
  );
  const client = connect(url);
  expect(await client.getRuleGroup('ns', 'g')).toEqual(group);
  expect(await client.getRuleGroup('ns', 'h')).toBeUndefined();
  expect(requests.map((request) => request.url)).toEqual([
    '/api/v1/rules/ns/g',
    '/api/v1/rules',
    '/api/v1/rules',
  ]);
});

test('health is asked for without alerts, and leaves them out when they come anyway', async () => {
  const rules = [{ name: 'A', type: 'alerting', health: 'new', alerts: [{ state: 'firing' }] }];
  const data = { groups: [{ file: 'ns', name: 'g', rules }] };
  const { url, requests } = await serve([200, JSON.stringify({ status: 'success', data })]);
  expect(await connect(url).getRuleHealth()).toEqual([
    {
      namespace: 'ns',
      name: 'g',
      rules: [{ name: 'A', type: 'alerting', health: 'unknown', lastError: '' }],
    },
  ]);
  expect(requests[0]?.url).toBe('/prometheus/api/v1/rules?exclude_alerts=true');
});

test('health is read the same whatever its text holds, and however it is laid out', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'{}[]"\\:,é𝄞\n a') });
  const rule = fc.record({
    name: text,
    type: fc.constant('alerting'),
    health: fc.constant('err'),
    lastError: text,
  });
  const groups = fc.array(
    fc.record({ file: text, name: text, rules: fc.array(rule, { maxLength: 3 }) }),
  );
  for (const [given, other, indent] of fc.sample(fc.tuple(groups, fc.jsonValue(), fc.nat(2)), {
    seed: 1,
    numRuns: 60,
  })) {
    const answer = { other, data: { others: [{ other }], groups: given }, status: 'success' };
    const { url } = await serve([200, JSON.stringify(answer, null, indent)]);
    expect(
      await connect(url).mapRuleHealth(({ namespace, ...rest }) => ({ file: namespace, ...rest })),
    ).toEqual(given);
  }
});

test.each([
  '{"status":"success","data":{"groups":[{"file":"a","name":"b","rules":[]}',
  '{"status":"success","data":{"groups":[{"file":"a","name":"b',
  '{"status":"success","data":{"groups":[{"file":"a","name":"b","rules":[]]]}}',
  '{"status":"success","data":{"groups":[["file":"a","name":"b","rules":[]}]}}',
  '{"status":"success","data":{"groups":[{"start":0,"end":2}]}}',
  '{"status":"success","data":{"groups":[1]}}',
  '{"status":"error","data":{"groups":[]}}',
])('%s is no health', async (body) => {
  const { url } = await serve([200, body]);
  expect(await failureOf(connect(url).getRuleHealth())).toMatchObject({ kind: 'InvalidResponse' });
});

test.each(['/cortex', '/cortex/', '//cortex//'])('the endpoint may end in %s', async (prefix) => {
  const { url, requests } = await serve(NO_GROUPS);
  await connect(url + prefix).listRuleGroups();
  expect(requests[0]?.url).toBe('/cortex/api/v1/rules');
});

test('the ruler and Alertmanager can have their own URLs and paths', async () => {
  const [ruler, alertmanager] = [await serve(ACCEPTED), await serve([200])];
  const client = connect(ruler.url, {
    alertmanagerEndpoint: `${alertmanager.url}/am/`,
    paths: { rules: 'config/v1/rules/', alertmanager: '/alerts' },
  });
  await client.deleteRuleGroup('a/b', '50%');
  await client.deleteAlertmanagerConfig();
  expect(ruler.requests).toMatchObject([{ url: '/config/v1/rules/a%2Fb/50%25' }]);
  expect(alertmanager.requests).toMatchObject([{ url: '/am/alerts' }]);
});
