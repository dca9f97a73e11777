import { setImmediate } from 'node:timers/promises';
import { splitDocument } from '@crossplane-cortex/formats';
import { JobStopped } from '@crossplane-cortex/program/workers';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { register } from 'prom-client';
import { routeGroups } from '../src/checks/routing.ts';
import { routesFrom } from '../src/kinds/rule-group/routing/routes.ts';
import { TenantRouting } from '../src/kinds/rule-group/routing/tenant.ts';
import { measureRuleGroups } from '../src/metrics/rule-groups.ts';
import { cortexError, countingSubscriber, resourceWith } from './support.ts';

const alert = (severity: string, name = 'Down') => ({
  alert: name,
  expr: 'up == 0',
  labels: { severity },
});
const group = (rules, fields = {}) => resourceWith({ spec: { forProvider: { rules } }, ...fields });
const wasRouted = (status = 'True', reason = 'Routed') => ({
  status: { conditions: [{ type: 'AlertsRouted', status, reason, observedGeneration: 1 }] },
});

const documentWith = (matchers: string, receiver = 'pager', url = 'http://hunter2') =>
  splitDocument({
    config: `
route: {receiver: "null", routes: [{receiver: ${receiver}, matchers: [${matchers}]}]}
receivers: [{name: "null"}, {name: hunter2}, {name: pager, webhook_configs: [{url: "${url}"}]}]`,
    templateFiles: {},
  });
const PAGES_CRITICAL = documentWith('severity=critical');

/** A tenant whose jobs run on this thread. */
function tenantWith(document) {
  const tenant = {
    news: { reading: { value: document } },
    configs: [],
    batches: [],
    judge: async (batch) => routeGroups(batch),
    errors: [],
    follow(resource) {
      const subscriber = countingSubscriber();
      const verdict = routing.follow(resource, subscriber);
      const first = verdict.peek(subscriber);
      return { subscriber, first, peek: () => verdict.peek(subscriber) };
    },
    async hear(reading) {
      tenant.news = { reading };
      routing.noteNews();
      await tenant.wait(0);
    },
    async wait(ms: number) {
      // Each batch takes a turn of the event loop, so the work is done once some pass without one.
      for (let quiet = 0; quiet < 3; quiet++) {
        const before = tenant.batches.length;
        await setImmediate();
        if (tenant.batches.length > before) quiet = 0;
      }
      jest.advanceTimersByTime(ms);
    },
  };
  const routing = new TenantRouting({
    routes: () => routesFrom(tenant.news),
    configs: () => tenant.configs,
    judge: (batch, bytes) => {
      tenant.batches.push(bytes);
      return tenant.judge(batch);
    },
    onError: (error) => tenant.errors.push(error),
  });
  return tenant;
}

beforeEach(() => void jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] }));
afterEach(() => void jest.useRealTimers());

async function verdictOn(resource, document = PAGES_CRITICAL) {
  const tenant = tenantWith(document);
  const followed = tenant.follow(resource);
  await tenant.wait(60_000);
  return followed.peek();
}

describe('the verdict', () => {
  const ignoring = (text: string) => ({
    metadata: { annotations: { 'cortexmetrics.io/ignore': text } },
  });
  const BOTH = [alert('critical'), alert('info', 'Noise')];

  test.each([
    ['True/Routed', group([alert('critical')])],
    ['False/Unrouted', group(BOTH)],
    ['True/Routed', group(BOTH, ignoring('unrouted-alert(Noise)'))],
    ['False/Unrouted', group(BOTH, ignoring('unrouted-alert(Down), no-notifications'))],
    ['True/Ignored', group(BOTH, ignoring('unrouted-alert'))],
    ['True/NoAlerts', group([{ record: 'job:up', expr: 'up' }])],
    ['Unknown/DependsOnLabels', group([alert('{{ $labels.level }}')])],
    ['False/Unrouted', group([alert('{{ $labels.level }}'), alert('info')])],
  ])('is %s (%#)', async (expected, resource) => {
    const { status, reason } = await verdictOn(resource);
    expect(`${status}/${reason}`).toBe(expected);
  });

  test('names the alert and the fix, and nothing that the document holds', async () => {
    const { message } = await verdictOn(group(BOTH), documentWith('team!=hunter2', 'hunter2'));
    expect(message).toMatch(/^rules\[0\] Down: reaches nobody/);
    expect(message).toContain('cortexmetrics.io/ignore: unrouted-alert(Down)');
    expect(message).not.toContain('hunter2');
    const toEmpty = await verdictOn(group(BOTH), documentWith('severity=critical', 'hunter2'));
    expect(toEmpty.message).toContain("its route's receiver has no integration");
  });

  test('stays short for a group of many alerts with long names', async () => {
    const rules = Array.from({ length: 500 }, () => alert('info', 'A'.repeat(1000)));
    const { message } = await verdictOn(group(rules));
    expect(message).toContain('and 487 more');
    expect(message.length).toBeLessThan(4096);
  });

  test.each([
    [{ reading: undefined }, undefined],
    [{ reading: { error: cortexError('ServerError'), isUnconfirmed: true } }, undefined],
    [{ reading: { error: cortexError('ServerError') } }, 'ConfigUnavailable'],
    [{ reading: undefined, isIdle: true }, 'ConfigUnavailable'],
    [{ reading: { value: undefined } }, 'NoConfig'],
    [{ reading: { value: undefined }, isPlaceholder: true }, 'RoutesMissing'],
    [{ reading: { value: { kind: 'foreign' } } }, 'ConfigUnavailable'],
    [{ reading: { value: { kind: 'unreadable', why: '' } } }, 'ConfigUnavailable'],
    [{ reading: { value: { kind: 'ours', intact: false, parts: [] } } }, 'ConfigUnavailable'],
  ])('without routes (%#) needs no worker', (news, reason) => {
    expect(routesFrom(news)?.reason).toBe(reason);
  });
});

describe('bad news', () => {
  const composed = (generation: string) => ({
    namespace: 'team',
    annotations: { 'cortexmetrics.io/source-generation': generation },
    ownerReferences: [{ controller: true, uid: 'xr' }],
  });

  test.each([
    ['nothing is under way', {}, [], 3000],
    ['a config is being written', {}, [{ metadata: {}, isPending: true }], 60_000],
    ["an XR's config is not there yet", composed('1'), [], 20_000],
    ["an XR's config is of an older version", composed('2'), [{ metadata: composed('1') }], 20_000],
    ["an XR's config is done", composed('2'), [{ metadata: composed('2') }], 3000],
  ])('is reported once it has lasted, where %s', async (_name, metadata, configs, ms) => {
    const tenant = Object.assign(tenantWith(PAGES_CRITICAL), { configs });
    const { subscriber, first, peek } = tenant.follow(group([alert('info')], { metadata }));
    await tenant.wait(ms - 1);
    expect([first.reason, peek().reason, subscriber.wakes]).toEqual([
      'NotEvaluated',
      'NotEvaluated',
      0,
    ]);
    await tenant.wait(1);
    expect([peek().status, subscriber.wakes]).toEqual(['False', 1]);
  });

  test('that passes, as when a lost document is restored, wakes nobody', async () => {
    const tenant = tenantWith(PAGES_CRITICAL);
    const { subscriber } = tenant.follow(group([alert('critical')], wasRouted()));
    for (const value of [undefined, documentWith('severity=page'), undefined]) {
      await tenant.hear({ value });
      await tenant.wait(2000);
      await tenant.hear({ value: PAGES_CRITICAL });
    }
    await tenant.wait(60_000);
    expect(subscriber.wakes).toBe(0);
  });
});

test('of 5,000 groups, a change of routes wakes only those whose verdict changes', async () => {
  const tenant = tenantWith(documentWith('severity=~"critical|warning"'));
  const groups = Array.from({ length: 5000 }, (_, index) => {
    const rules = [alert(index % 1000 ? 'critical' : 'warning')];
    return tenant.follow(group(rules, { name: `g${index}`, ...wasRouted() }));
  });
  const wakes = () => groups.filter(({ subscriber }) => subscriber.wakes > 0).length;
  await tenant.wait(60_000);
  expect(wakes()).toBe(0);

  tenant.batches.length = 0;
  await tenant.hear({ value: documentWith('severity=~"critical|warning"', 'pager', 'http://b') });
  expect(tenant.batches).toEqual([]);

  groups[0].subscriber.release();
  await tenant.hear({ value: PAGES_CRITICAL });
  await tenant.wait(3000);
  expect(wakes()).toBe(4);
  expect(tenant.batches.length).toBeLessThan(10);
  expect(Math.max(...tenant.batches)).toBeLessThan(128 * 1024);
});

test('routes that stop a worker give Unknown, and are tried again only later', async () => {
  const tenant = tenantWith(PAGES_CRITICAL);
  const { judge } = tenant;
  tenant.judge = () => Promise.reject(new JobStopped('took too long'));
  const { peek } = tenant.follow(group([alert('critical')]));
  await tenant.wait(60_000);
  tenant.judge = judge;
  await tenant.hear({ value: PAGES_CRITICAL });
  expect([peek().reason, tenant.batches.length, tenant.errors]).toEqual([
    'ConfigUnavailable',
    1,
    [],
  ]);
  await tenant.wait(10 * 60_000);
  await tenant.hear({ value: PAGES_CRITICAL });
  expect(peek().status).toBe('True');
});

describe('the metrics', () => {
  const inTrouble = (namespace: string, ...types: string[]) =>
    resourceWith({
      metadata: { namespace },
      status: { conditions: types.map((type) => ({ type, status: 'False' })) },
    });
  const samples = async () => (await register.metrics()).match(/(?<=^\w+_rule_groups_).*/gm) ?? [];
  function measure(byNamespace: boolean) {
    register.resetMetrics();
    let handler: (key: string, current?: object, previous?: object) => void;
    measureRuleGroups({ onChange: (each) => (handler = each) }, byNamespace);
    return (current, previous?) => handler('key', current, previous);
  }

  test('count groups by their conditions', async () => {
    const change = measure(false);
    const before = inTrouble('a', 'RulesHealthy', 'AlertsRouted');
    change(before);
    change(inTrouble('b', 'AlertsRouted', 'SeriesPresent'));
    change(inTrouble('a', 'AlertsRouted'), before);
    expect(await samples()).toEqual(['failing 0', 'missing_series 1', 'unrouted 2']);
  });

  test('have series for a namespace only while it has groups', async () => {
    const change = measure(true);
    const gone = inTrouble('b', 'RulesHealthy');
    change(inTrouble('a', 'SeriesPresent'));
    change(gone);
    change(undefined, gone);
    expect(await samples()).toEqual([
      'failing{namespace="a"} 0',
      'missing_series{namespace="a"} 1',
      'unrouted{namespace="a"} 0',
    ]);
  });
});
