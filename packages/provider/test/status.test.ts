import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import { SetupError } from '@crossplane-cortex/settings';
import { describe, expect, test } from '@jest/globals';
import { summarizeHealth } from '../src/kinds/rule-group/health.ts';
import { ruleGroupStatus } from '../src/kinds/rule-group/status.ts';
import { summarize } from '../src/kinds/rule-group/summary.ts';
import { nextHeartbeatInMs, tenantConfigStatus } from '../src/kinds/tenant-config/status.ts';
import { UnreadableTarget } from '../src/target/read.ts';
import { statusOf } from '../src/target/status.ts';
import { conditionsIn, cortexError, ELSEWHERE, HERE, resourceWith } from './support.ts';

const NO_SECRET = new SetupError('SecretUnavailable', 'no Secret');

describe('a resource with a target', () => {
  const UNCLAIMED = { type: 'Unclaimed' };
  const OWNED = { type: 'Owned', tenant: HERE, hash: 'old' };
  const found = (exists: boolean) => ({
    tenant: HERE,
    exists,
    upToDate: false,
    desiredHash: 'new',
  });
  const failure = (error) => ({ type: 'Failed', step: 'observe', error });
  const causedBy = (cause) => failure(new ReconcileError(cause.message, { cause }));
  const REACHABLE = 'TenantReachable=True/Reachable';
  const [AVAILABLE, UNAVAILABLE] = ['Ready=True/Available', 'Ready=False/Unavailable'];
  const WAS_CREATING = {
    status: { atProvider: { claim: HERE }, conditions: [{ type: 'Ready', reason: 'Creating' }] },
  };

  // biome-ignore format: one case to a line
  test.each([
    ['is Ready while an older version runs', {}, { ownership: OWNED, observation: found(true) }, [AVAILABLE, REACHABLE]],
    ['is not Ready once that has gone', {}, { ownership: OWNED, observation: found(false) }, [UNAVAILABLE, REACHABLE]],
    ['is not Ready over something that it does not own', {}, { ownership: UNCLAIMED, observation: found(true) }, [UNAVAILABLE, REACHABLE]],
    ['nor with a claim at another address', {}, { ownership: { ...OWNED, tenant: ELSEWHERE }, observation: found(true) }, [UNAVAILABLE, REACHABLE]],
    ['nor when it is refused', {}, { ownership: OWNED, observation: found(true), action: { type: 'ReportConflict' } }, [UNAVAILABLE, REACHABLE]],
    ['is Ready without a claim if it only observes', { spec: { managementPolicies: ['Observe'] } }, { ownership: UNCLAIMED, observation: found(true) }, [AVAILABLE, REACHABLE]],
    ['is Creating until a read shows the create', {}, { ownership: { type: 'Creating', tenant: HERE }, observation: found(false) }, ['Ready=False/Creating', REACHABLE]],
    ['stops Creating when the create has failed, read or not', WAS_CREATING, { ownership: { type: 'Reserved', tenant: HERE } }, [UNAVAILABLE]],
    ['keeps Ready through an outage', {}, { ownership: OWNED, outcome: causedBy(cortexError('Unreachable', { failure: 'DNS' })) }, ['TenantReachable=False/DNSFailure']],
    ['keeps Ready when its Secret goes', {}, { ownership: OWNED, outcome: causedBy(NO_SECRET) }, ['TenantReachable=False/SecretUnavailable']],
    ['is not Ready if it never could connect', {}, { ownership: UNCLAIMED, outcome: causedBy(NO_SECRET) }, [UNAVAILABLE, 'TenantReachable=False/SecretUnavailable']],
    ['blames the connection for a failed write', {}, { ownership: OWNED, observation: found(true), outcome: causedBy(cortexError('WrongUrl')) }, [AVAILABLE, 'TenantReachable=False/WrongURL']],
    ['but not for a refusal', {}, { ownership: OWNED, observation: found(true), outcome: causedBy(cortexError('Refused')) }, [AVAILABLE, REACHABLE]],
    ['nor for what it cannot read', {}, { ownership: OWNED, outcome: failure(new UnreadableTarget('later format')) }, [REACHABLE]],
    ['leaves Ready to the runtime while it is deleted', { metadata: { deletionTimestamp: 'now' } }, { ownership: OWNED, observation: found(true) }, [REACHABLE]],
  ])('%s', (_name, fields, facts, expected) => {
    expect(conditionsIn(statusOf(resourceWith(fields), facts))).toEqual(expected);
  });

  test.each([
    [[], 'True/Valid'],
    [[{ severity: 'warning' }], 'True/ValidWithWarnings'],
    [[{ severity: 'warning' }, { severity: 'error' }], 'False/Invalid'],
    [[{ severity: 'warning', protectsTenant: true }], 'False/Invalid'],
  ])('with the findings %j, SpecValid is %s', (partial, expected) => {
    const findings = partial.map((each) => ({ path: ['spec'], message: 'is odd', ...each }));
    expect(conditionsIn(statusOf(resourceWith(), { ownership: UNCLAIMED, findings }))).toEqual([
      `SpecValid=${expected}`,
    ]);
  });

  test('configHash moves only when Cortex holds the spec', () => {
    const hashWith = (upToDate: boolean) =>
      statusOf(resourceWith(), { ownership: OWNED, observation: { ...found(true), upToDate } })
        .atProvider.configHash;
    expect([hashWith(false), hashWith(true)]).toEqual(['old', 'new']);
  });
});

describe("a RuleGroup's health", () => {
  const stored = summarize({ name: 'g', rules: [{ alert: 'Down', expr: 'up == 0' }] });
  const loaded = (lastError = '', name = 'Down') => ({
    value: summarizeHealth([{ name, health: lastError ? 'err' : 'ok', lastError }]),
  });
  const report = (health, status = undefined) =>
    ruleGroupStatus(
      resourceWith({ status }),
      { stored, health, upToDate: true, series: 'Unwatched' },
      true,
    );

  test.each([
    [undefined, 'Pending', 'Unknown/NotLoaded'],
    [{ value: undefined }, 'Pending', 'Unknown/NotLoaded'],
    [loaded('', 'OlderRule'), 'Pending', 'Unknown/NotLoaded'],
    [
      { value: summarizeHealth([{ name: 'Down', health: 'unknown' }]) },
      'Pending',
      'Unknown/NotEvaluated',
    ],
    [loaded(), 'Active', 'True/NoFailures'],
    [loaded('timed out'), 'Failing', 'False/EvaluationFailed'],
    [{ error: cortexError('WrongUrl') }, 'Unknown', 'Unknown/HealthUnavailable'],
  ])('case %#', (health, status, condition) => {
    const change = report(health);
    expect([change.atProvider.status, conditionsIn(change)]).toEqual([
      status,
      [`RulesHealthy=${condition}`],
    ]);
  });

  test("another's group lends it neither health nor a rule count", () => {
    const change = ruleGroupStatus(resourceWith(), { stored, health: loaded() }, false);
    expect([change.atProvider, change.conditions]).toEqual([{}, []]);
    expect(change.removedConditions).toContain('RulesHealthy');
  });

  test('the last report stands through one failed poll', () => {
    const health = { error: cortexError('ServerError'), isUnconfirmed: true };
    const change = report(health, { atProvider: { status: 'Active' } });
    expect(['status' in change.atProvider, change.conditions]).toEqual([false, []]);
  });

  test('the last report stands until the first poll after a restart', () => {
    const change = report(undefined, { atProvider: { status: 'Active' } });
    expect(['status' in change.atProvider, change.conditions]).toEqual([false, []]);
  });

  test('a failure keeps its wording until its cause changes', () => {
    const first = report(loaded('out of order sample at 17 for series {pod="a"}'));
    const messageAfter = (error: string) => report(loaded(error), first).conditions[0].message;
    expect(messageAfter('out of order sample at 18 for series {pod="b"}')).toBe(
      'rules[0] Down: out of order sample at 17 for series {pod="a"}',
    );
    expect(messageAfter('query timed out')).toBe('rules[0] Down: query timed out');
  });
});

describe('a TenantConfig', () => {
  const NOW = Date.parse('2026-01-01T12:00:00Z');
  const plan = { endpoint: 'https://cortex', authMethod: 'none', tls: {} };
  const down = cortexError('ServerError');
  const config = (status = undefined, connectionTest = true) =>
    resourceWith({ spec: { connectionTest, forProvider: { tenantId: 'a' } }, status });
  const tested = (probe, isNews = false) => ({
    type: 'SetUp',
    plan,
    test: { probe, isNews, time: NOW },
  });

  // biome-ignore format: one case to a line
  test.each([
    [tested({ version: { value: '1.21.1' } }), ['ConnectionVerified=True/Connected', 'Degraded=False/FullyAvailable', 'Ready=True/Available']],
    [tested({ version: { value: '1.16.0' } }), ['ConnectionVerified=True/Connected', 'Degraded=True/UnsupportedVersion', 'Ready=True/Available']],
    [tested({ ruler: down }), ['ConnectionVerified=True/Connected', 'Degraded=True/RulerUnavailable', 'Ready=True/Available']],
    [tested({ ruler: cortexError('WrongUrl'), alertmanager: down }), ['ConnectionVerified=False/ServerError', 'Degraded=Unknown/Disconnected', 'Ready=False/Unavailable']],
    [{ type: 'SetUp', plan }, ['ConnectionVerified=Unknown/TestDisabled', 'Ready=True/Available']],
  ])('case %#', (observation, expected) => {
    expect(conditionsIn(tenantConfigStatus(config(), observation))).toEqual([...expected, 'TLSInsecure=False/Verified', 'TenantIsolated=Unknown/NotTested']);
  });

  test('names what it lacks', () => {
    expect(
      conditionsIn(tenantConfigStatus(config(), { type: 'NotSetUp', error: NO_SECRET })),
    ).toEqual([
      'ConnectionVerified=False/SecretUnavailable',
      'Ready=False/Unavailable',
      'TenantIsolated=Unknown/NotTested',
    ]);
  });

  test('keeps its version and its isolation where only their reads have failed', () => {
    const resource = config({
      atProvider: { cortexVersion: '1.16.0' },
      conditions: [{ type: 'TenantIsolated', status: 'False' }],
    });
    const observation = tested({});
    observation.test.isSameConnection = true;
    const change = tenantConfigStatus(resource, observation);
    expect(change.atProvider.cortexVersion).toBe('1.16.0');
    expect(conditionsIn(change)).toContain('Degraded=True/UnsupportedVersion');
    expect(conditionsIn(change).join()).not.toContain('TenantIsolated');
  });

  test.each([
    ['11:50', false, undefined, 20],
    ['11:50', true, '2026-01-01T12:00:00Z', 30],
    ['11:30', false, '2026-01-01T12:00:00Z', 30],
    ['12:10', false, '2026-01-01T12:00:00Z', 30],
  ])(
    'last tested at %s, with news: %s, at noon its time becomes %s',
    (time, isNews, next, minutes) => {
      const resource = config({ atProvider: { lastConnectionTime: `2026-01-01T${time}:00Z` } });
      const observation = tested({}, isNews);
      expect(tenantConfigStatus(resource, observation).atProvider.lastConnectionTime).toBe(next);
      expect(nextHeartbeatInMs(resource, observation.test)).toBe(minutes * 60_000);
    },
  );
});
