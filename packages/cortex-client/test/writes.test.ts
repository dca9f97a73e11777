import { expect, test } from '@jest/globals';
import {
  ACCEPTED,
  connect,
  everyCall,
  failureOf,
  group,
  inTurn,
  NO_GROUPS,
  serve,
} from './support.ts';

const WRITES = [
  'setRuleGroup',
  'deleteRuleGroup',
  'setAlertmanagerConfig',
  'deleteAlertmanagerConfig',
];
const DEPOSED = new Error('no longer the leader');

test.each(WRITES)(
  '%s asks beforeWrite at every attempt, and stops when it throws',
  async (name) => {
    const server = await serve([503]);
    let asked = 0;
    const beforeWrite = () => {
      if (++asked === 3) throw DEPOSED;
    };
    const client = connect(server.url, { beforeWrite, retry: { maxAttempts: 5 } });
    await expect(everyCall[name](client)).rejects.toBe(DEPOSED);
    expect([asked, server.requests.length]).toEqual([3, 2]);
  },
);

test('beforeWrite is asked after the wait for the rate limit, and never for a read', async () => {
  const server = await serve(({ method }) => (method === 'GET' ? NO_GROUPS : ACCEPTED));
  let isLeader = true;
  const client = connect(server.url, {
    rateLimit: { requestsPerSecond: 10, burst: 1 },
    beforeWrite: () => {
      if (!isLeader) throw DEPOSED;
    },
  });
  await client.setRuleGroup('ns', group);
  const waiting = client.setRuleGroup('ns', group);
  isLeader = false;
  await expect(waiting).rejects.toBe(DEPOSED);
  await client.listRuleGroups();
  expect(server.requests.map(({ method }) => method)).toEqual(['POST', 'GET']);
});

test('beforeWrite is asked after the wait for a connection', async () => {
  let isLeader = true;
  const held = [];
  const busy = await serve((_request, response) => void held.push(response));
  const crowded = connect(busy.url, {
    beforeWrite: () => {
      if (!isLeader) throw DEPOSED;
    },
  });
  const reads = Array.from({ length: 32 }, () => crowded.listRuleGroups());
  const waiting = crowded.setRuleGroup('ns', group).catch((error) => error);
  while (held.length < 32) await new Promise(setImmediate);
  isLeader = false;
  for (const response of held) response.writeHead(404).end(NO_GROUPS[1]);
  await Promise.all(reads);
  expect([await waiting, busy.requests.length]).toEqual([DEPOSED, 32]);
});

test.each([
  ['500', [[500]], true],
  ['a login page', [[200, '<html>', { 'content-type': 'text/html' }]], true],
  ['502 and then a refusal', [[502], [400, 'no']], true],
  ['502 and then 429', [[502], [429]], true],
  ['a refusal', [[400, 'no']], false],
  ['429', [[429]], false],
  ['401', [[401]], false],
])('after %s, a write may have worked: %#', async (_name, replies, expected) => {
  const server = await serve(inTurn(...replies));
  const error = await failureOf(connect(server.url).setRuleGroup('ns', group));
  expect(error.mayHaveWritten).toBe(expected);
});

test('a write that never had a connection wrote nothing', async () => {
  const [closed, plain] = [await serve(ACCEPTED), await serve(ACCEPTED)];
  await closed.stop();
  const endpoints = {
    ConnectionRefused: closed.url,
    TLS: plain.url.replace('http:', 'https:'),
    // A label of this length fails in the resolver, before any query is sent.
    DNS: `http://${'x'.repeat(64)}.invalid`,
  };
  for (const [failure, endpoint] of Object.entries(endpoints)) {
    const error = await failureOf(connect(endpoint).setRuleGroup('ns', group));
    expect(error).toMatchObject({ failure, mayHaveWritten: false });
  }
});

test('a server that dies in the middle of a write may have carried it out', async () => {
  const server = await serve(() => void server.stop());
  const error = await failureOf(connect(server.url).setRuleGroup('ns', group));
  expect(error).toMatchObject({ failure: 'ConnectionRefused', mayHaveWritten: true });
});

test('a failed read wrote nothing', async () => {
  const error = await failureOf(connect((await serve([500])).url).getAlertmanagerConfig());
  expect(error.mayHaveWritten).toBe(false);
});
