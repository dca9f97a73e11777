import { expect, test } from '@jest/globals';
import { ACCEPTED, connect, failureOf, group, inTurn, serve } from './support.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const success = (data: unknown, more = {}) => JSON.stringify({ status: 'success', data, ...more });
const refusal = (error: string) => JSON.stringify({ status: 'error', error });
const FILTER = { selectors: ['up{a="b&c"}', 'down'], start: new Date(0), end: new Date(1000) };

test('a query is a form, and is no write', async () => {
  const result = [
    { metric: { job: 'a' }, value: [1, '-Inf'] },
    { metric: {}, histogram: [1, {}] },
  ];
  const body = success({ resultType: 'vector', result }, { warnings: ['partial'] });
  const { url, requests } = await serve([200, body, JSON_TYPE]);
  const beforeWrite = () => {
    throw new Error('not the leader');
  };
  expect(await connect(url, { beforeWrite }).query('a + b', { time: new Date(0) })).toEqual({
    data: [{ labels: { job: 'a' }, value: Number.NEGATIVE_INFINITY }, { labels: {} }],
    warnings: ['partial'],
  });
  expect(requests).toMatchObject([
    {
      method: 'POST',
      url: '/prometheus/api/v1/query',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: 'query=a+%2B+b&time=1970-01-01T00%3A00%3A00.000Z',
    },
  ]);
});

test.each([
  ['job', 'job'],
  ['k8s.pod_name', 'U__k8s_2e_pod__name'],
  ['../rules', 'U___2e__2e__2f_rules'],
])('the values of %s are asked for as %s', async (label, segment) => {
  const { url, requests } = await serve([200, success(['a']), JSON_TYPE]);
  expect((await connect(url).getLabelValues(label, FILTER)).data).toEqual(['a']);
  const { pathname, searchParams } = new URL(requests[0].url, url);
  expect(pathname).toBe(`/prometheus/api/v1/label/${segment}/values`);
  expect(searchParams.getAll('match[]')).toEqual(FILTER.selectors);
  expect(searchParams.get('start')).toBe('1970-01-01T00:00:00.000Z');
});

test('an answer without data is empty', async () => {
  const client = connect((await serve([200, success(undefined), JSON_TYPE])).url);
  expect((await client.getLabelNames(FILTER)).data).toEqual([]);
  expect((await client.getMetricTypes()).data).toEqual(new Map());
});

test('a metric has each of its types once', async () => {
  const data = { a: [{ type: 'gauge' }, { type: 'gauge' }, { type: 'counter' }] };
  const client = connect((await serve([200, success(data), JSON_TYPE])).url);
  expect((await client.getMetricTypes()).data).toEqual(new Map([['a', ['gauge', 'counter']]]));
});

const TOO_LONG = 'the query time range exceeds the limit (query length: 168h0m0s, limit: 48h0m0s)';

test.each([
  [400, refusal('parse error'), { kind: 'Refused', limit: undefined }, 1],
  [422, refusal(`expanding series: ${TOO_LONG}`), { kind: 'Refused', limit: 'QueryLength' }, 1],
  [400, TOO_LONG, { kind: 'Refused', limit: 'QueryLength' }, 1],
  [429, '', { kind: 'RateLimited' }, 1],
  [504, '', { kind: 'ServerError' }, 1],
  [500, '', { kind: 'ServerError', mayHaveWritten: false }, 3],
  [200, success({ resultType: 'scalar', result: [1, '1'] }), { kind: 'InvalidResponse' }, 1],
])('a query answered %d %s fails as %j after %d attempts', async (status, body, error, count) => {
  const { url, requests } = await serve([status, body]);
  expect(await failureOf(connect(url).query('up'))).toMatchObject(error);
  expect(requests).toHaveLength(count);
});

test("a query's Retry-After holds back no write", async () => {
  const client = connect((await serve(inTurn([429, '', { 'retry-after': '600' }], ACCEPTED))).url);
  expect(await failureOf(client.query('up'))).toMatchObject({ retryAfterMs: 600_000 });
  await expect(client.setRuleGroup('ns', group)).resolves.toBeUndefined();
});

test('a range query gives each series its points in order, whatever their type', async () => {
  const result = [
    {
      metric: { job: 'a' },
      values: [
        [1.001, 'NaN'],
        [3.001, '+Inf'],
        [4.001, '-1e-3'],
      ],
      histograms: [[2.001, { count: '1', sum: '1' }]],
    },
    { metric: {}, histograms: [[1.001, {}]] },
  ];
  const body = success({ resultType: 'matrix', result }, { warnings: ['partial'] });
  const { url, requests } = await serve([200, body, JSON_TYPE]);
  const range = { start: new Date(1001), end: new Date(4001), stepSeconds: 1 };
  expect(await connect(url).queryRange('a + b', range)).toEqual({
    data: [
      {
        labels: { job: 'a' },
        points: [
          { timeMs: 1001, value: Number.NaN },
          { timeMs: 2001 },
          { timeMs: 3001, value: Number.POSITIVE_INFINITY },
          { timeMs: 4001, value: -0.001 },
        ],
      },
      { labels: {}, points: [{ timeMs: 1001 }] },
    ],
    warnings: ['partial'],
  });
  expect(requests[0].url).toBe('/prometheus/api/v1/query_range');
  expect(Object.fromEntries(new URLSearchParams(requests[0].body))).toEqual({
    query: 'a + b',
    start: '1970-01-01T00:00:01.001Z',
    end: '1970-01-01T00:00:04.001Z',
    step: '1',
  });
});
