import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Alert, reachIn, readConfigDocument, routerOf, routeTreeOf } from '../src/index.ts';

const RECEIVERS = `
receivers:
  - {name: pager, webhook_configs: [{url: "http://pager.example"}]}
  - {name: "null"}
  - {name: storage, webhook_configs: []}
`;

function reachOf(routes: string, expr: string, labels = {}, root = '"null"') {
  const config = `route: {receiver: ${root}, routes: [${routes}]}${RECEIVERS}`;
  const router = reachIn(routeTreeOf(readConfigDocument(config).root));
  return new Alert({ alert: 'Down', expr, labels }).reach(router);
}

const to = (receiver: string, ...matchers: string[]) =>
  `{receiver: "${receiver}", matchers: ${JSON.stringify(matchers)}}`;
const NOTIFIED = { type: 'Notified' };
const LOST = { type: 'Lost', hasRoute: false };
const dependsOn = (...labels: string[]) => ({ type: 'Depends', labels });

describe('a label that the rule does not set', () => {
  test.each([
    ['up == 0', dependsOn('env')],
    ['up{env="prod"} == 0', NOTIFIED],
    ['up{env=~"prod|live"} == 0', NOTIFIED],
    ['up{env=~"prod|dev"} == 0', dependsOn('env')],
    ['up{env="dev"} == 0', LOST],
    ['up{env!~"prod|live"} == 0', LOST],
    ['sum(up{env="prod"}) == 0', LOST],
    ['sum by (env) (up{env="prod"}) == 0', NOTIFIED],
    ['absent(up{env="prod"})', NOTIFIED],
    ['label_replace(sum(up), "env", "prod", "", "") == 0', NOTIFIED],
    ['up{env="prod"} == 0 or absent(up)', { ...LOST, isPartly: true }],
    ['up{env="prod"', dependsOn('env')],
  ])('comes from %s', (expr, expected) => {
    expect(reachOf(to('pager', 'env=~"prod|live"'), expr)).toMatchObject(expected);
  });

  test.each([
    ['severity', 'up == 0', 'Lost'],
    ['severity', 'max by (severity) (findings) > 0', 'Depends'],
    ['severity', 'severity_total > 0', 'Lost'],
    ['severity', 'ALERTS{alertstate="firing"}', 'Depends'],
    ['severity', 'slo:sli_error:ratio_rate5m > 0', 'Lost'],
    ['declared_by', 'up == 0', 'Lost'],
    ['declared_by', 'job:up:sum == 0', 'Lost'],
    ['declared_by', 'slo:sli_error:ratio_rate5m > 0', 'Depends'],
    ['service', 'up == 0', 'Depends'],
  ])('%s, which only rules set, is judged on %s as %s', (name, expr, type) => {
    expect(reachOf(to('pager', `${name}="a"`), expr).type).toBe(type);
  });
});

test.each([
  [[to('pager', 'severity="a"'), to('pager', 'severity!="a"')], NOTIFIED],
  [[to('pager', 'severity=~"a.+"'), to('pager', 'severity!~"a.+"')], NOTIFIED],
  [[to('pager', 'severity=~".+"'), to('pager', 'severity=""')], NOTIFIED],
  [[to('pager', 'severity=~".*"')], NOTIFIED],
  [[to('pager', 'severity="a"', 'severity="b"')], LOST],
  [[to('null', 'severity=~"a|b"'), to('pager', 'severity="a"')], LOST],
  [[to('null', 'severity=~"a.*"'), to('pager', 'severity="ab"')], LOST],
  [[to('pager', 'severity="a"'), to('pager', 'severity="b"')], dependsOn('severity')],
])('the routes %j are judged together for a templated label', (routes, expected) => {
  expect(reachOf(routes.join(), 'up', { severity: '{{ $value }}' })).toMatchObject(expected);
});

test.each([
  [to('null', 'alertname="Down"'), { type: 'Discarded' }],
  [to('null', 'alertname=~"Watchdog|Down"'), { type: 'Discarded' }],
  [`{receiver: "null", match: {alertname: Down}}`, { type: 'Discarded' }],
  [to('null', 'alertname=~".+"'), LOST],
  [to('null', 'alertname!="Up"'), LOST],
  [to('null', 'severity="critical"'), LOST],
  [to('storage', 'alertname="Down"'), { type: 'Lost', hasRoute: true }],
  [`{receiver: storage, continue: true}, ${to('null', 'alertname="Down"')}`, { hasRoute: true }],
  [`{receiver: pager, continue: true}, ${to('null', 'alertname="Down"')}`, NOTIFIED],
  [`{<<: {matchers: [alertname=Up]}, matchers: [severity=critical], receiver: "null"}`, NOTIFIED],
])('only a null receiver that is picked by name is on purpose: %s', (routes, expected) => {
  expect(reachOf(routes, 'up', { severity: 'critical' }, 'pager')).toMatchObject(expected);
});

test('without patterns, the answer for unknown labels is exact', () => {
  const [NAMES, VALUES] = [
    ['a', 'b'],
    ['', 'x', 'y'],
  ];
  const matcher = fc
    .tuple(
      fc.constantFrom(...NAMES),
      fc.constantFrom('=~', '!~'),
      fc.subarray(VALUES, { minLength: 1 }),
    )
    .map(([name, operator, values]) => `${name}${operator}"${values.join('|')}"`);
  const routes = (depth: number) =>
    fc.array(
      fc.record({
        receiver: fc.constantFrom('on', 'off'),
        matchers: fc.array(matcher, { maxLength: 2 }),
        continue: fc.boolean(),
        routes: depth > 0 ? routes(depth - 1) : fc.constant([]),
      }),
      { maxLength: 3 },
    );
  const fillings = [...VALUES, 'other'].flatMap((a) => [...VALUES, 'other'].map((b) => ({ a, b })));
  fc.assert(
    fc.property(routes(2), (children) => {
      const root = { receiver: 'off', routes: children };
      const route = routerOf(JSON.stringify({ route: root }));
      const real = fillings.map((each) =>
        route(new Map(Object.entries(each))).certain.includes('on'),
      );
      const expected = real.includes(true)
        ? real.includes(false)
          ? 'Depends'
          : 'Notified'
        : 'Lost';
      const router = reachIn({ root, silentReceivers: ['off'] });
      expect(new Alert({ alert: 'A', expr: 'x' }).reach(router).type).toBe(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('one router does not mix up alerts that differ only in what their queries allow', () => {
  const config = `route: {receiver: "null", routes: [${to('pager', 'env="prod"')}]}${RECEIVERS}`;
  const router = reachIn(routeTreeOf(readConfigDocument(config).root));
  const matchers = [
    '',
    'env!="prod"',
    'env=~"p.*"',
    'env=~"d.*"',
    'env="prod"',
    'env=~"prod|"',
    '',
  ];
  expect(
    matchers.map((each) => new Alert({ alert: 'A', expr: `up{${each}}` }).reach(router).type),
  ).toEqual(['Depends', 'Lost', 'Depends', 'Lost', 'Notified', 'Depends', 'Depends']);
});

test('routes with more cases than can be tried give no verdict', () => {
  const routes = Array.from({ length: 200 }, (_, index) => ({
    receiver: 'null',
    matchers: [`label${index}="a"`],
    continue: true,
  }));
  const router = reachIn({ root: { receiver: 'null', routes }, silentReceivers: ['null'] });
  expect(new Alert({ alert: 'A', expr: 'x' }).reach(router).type).toBe('Depends');
});
