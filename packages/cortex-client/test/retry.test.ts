import type { ServerResponse } from 'node:http';
import { eventually } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import type { RequestRecord } from '../src/index.ts';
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

test.each([
  ['listRuleGroups', 400, 'bucket unavailable', 'ServerError', 3],
  ['setRuleGroup', 500, '', 'ServerError', 3],
  ['deleteRuleGroup', 503, '', 'ServerError', 3],
  ['listRuleGroups', 429, '', 'RateLimited', 3],
  ['setRuleGroup', 400, 'bad', 'Refused', 1],
  ['setAlertmanagerConfig', 413, '', 'Refused', 1],
  ['listRuleGroups', 401, '', 'Unauthorized', 1],
  ['setRuleGroup', 403, '', 'Unauthorized', 1],
  ['setRuleGroup', 500, 'SetRuleGroup unsupported in rule local store\n', 'ReadOnlyBackend', 1],
] as const)(
  '%s answered %d %j is %s after %d attempts',
  async (name, status, body, kind, count) => {
    const { url, requests } = await serve([status, body]);
    expect(await failureOf(everyCall[name](connect(url)))).toMatchObject({ kind, status });
    expect(requests).toHaveLength(count);
  },
);

test('a passing fault is retried, and each attempt is reported', async () => {
  const records: RequestRecord[] = [];
  const { url, requests } = await serve(inTurn([502], ACCEPTED));
  await connect(url, { onRequest: (record) => records.push(record) }).setRuleGroup('ns', group);
  const common = { operation: 'setRuleGroup', durationSeconds: expect.any(Number) };
  expect(records).toEqual([
    { ...common, status: 502, errorKind: 'ServerError' },
    { ...common, status: 202 },
  ]);
  expect(JSON.parse(requests[1]?.body ?? '')).toEqual(group);
});

test("Retry-After holds back the client's other calls too", async () => {
  const { url, requests } = await serve(inTurn([429, '', { 'retry-after': '1' }], NO_GROUPS));
  const client = connect(url, { retry: { maxAttempts: 1 } });
  expect(await failureOf(client.listRuleGroups())).toMatchObject({ retryAfterMs: 1000 });
  await client.listRuleGroups();
  expect((requests[1]?.at ?? 0) - (requests[0]?.at ?? 0)).toBeGreaterThanOrEqual(1000);
});

test.each([
  [429, () => '600'],
  [429, () => new Date(Date.now() + 600_000).toUTCString()],
  [503, () => '600'],
])(
  'a long Retry-After on %d fails calls unsent, and spares other tenants',
  async (status, when) => {
    const { url, requests } = await serve(({ headers }) =>
      headers['x-scope-orgid'] === 'team-a' ? [status, '', { 'retry-after': when() }] : NO_GROUPS,
    );
    const client = connect(url);
    const first = await failureOf(client.listRuleGroups());
    const later = await failureOf(client.setRuleGroup('ns', group));
    for (const error of [first, later]) {
      expect(error).toMatchObject({ kind: 'RateLimited', message: first.message });
      expect(error.retryAfterMs).toBeGreaterThan(500_000);
    }
    expect(requests).toHaveLength(1);
    expect(await connect(url, { tenantId: 'team-b' }).listRuleGroups()).toEqual(new Map());
  },
);

test('calls go out again once a long Retry-After has passed', async () => {
  const { url, requests } = await serve(inTurn([429, '', { 'retry-after': '1' }], NO_GROUPS));
  const client = connect(url, { retry: { maxBackoffMs: 10 } });
  await eventually(() => client.listRuleGroups());
  expect(requests).toHaveLength(2);
  expect((requests[1]?.at ?? 0) - (requests[0]?.at ?? 0)).toBeGreaterThanOrEqual(1000);
});

test('the rate limit lets a burst through and holds the rest until they are aborted', async () => {
  const { url, requests } = await serve(NO_GROUPS);
  const client = connect(url, { rateLimit: { requestsPerSecond: 0.001, burst: 2 } });
  const stop = new AbortController();
  const calls = [1, 2, 3].map(() => client.listRuleGroups({ signal: stop.signal }));
  await Promise.all(calls.slice(0, 2));
  stop.abort('enough');
  await expect(calls[2]).rejects.toBe('enough');
  expect(requests).toHaveLength(2);
});

test('the rate limit spaces requests out', async () => {
  const { url } = await serve(NO_GROUPS);
  const client = connect(url, { rateLimit: { requestsPerSecond: 20, burst: 1 } });
  const started = performance.now();
  await Promise.all([1, 2, 3, 4, 5].map(() => client.listRuleGroups()));
  expect(performance.now() - started).toBeGreaterThan(190);
});

test('an abort ends a request in flight, with no retry', async () => {
  const stop = new AbortController();
  const { url, requests } = await serve(() => void stop.abort('enough'));
  await expect(connect(url).listRuleGroups({ signal: stop.signal })).rejects.toBe('enough');
  expect(requests).toHaveLength(1);
});

test('close lets a call finish its retries, refuses new ones, and disconnects', async () => {
  const held: ServerResponse[] = [];
  const { url, sockets } = await serve((_, response) =>
    held.push(response) === 1 ? undefined : ACCEPTED,
  );
  const client = connect(url);
  const write = client.setRuleGroup('ns', group);
  await eventually(() => expect(held).toHaveLength(1));
  const closed = client.close();
  expect((await failureOf(client.listRuleGroups())).message).toContain('closed');
  held[0]?.writeHead(500).end();
  await expect(write).resolves.toBeUndefined();
  await closed;
  await eventually(() => expect(sockets.filter((socket) => !socket.destroyed)).toEqual([]));
});
