// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${…} is the input's syntax for CEL
import { describe, expect, test } from '@jest/globals';
import {
  evaluate,
  expansionOf,
  findingsOf,
  firing,
  gauge,
  gives,
  groupsOf,
  HOUR,
  promtoolTest,
  selector,
} from './support/promtool.ts';
import { availability, MISSING, PAGE, REMAINING, specOf, TICKET, traffic } from './support/slos.ts';

test('five SLOs fit a cap of 20 rules a group, and a sixth changes none of them', () => {
  const slos = [...'bcdef'].map((name) => availability('checkout', { name }));
  const options = { input: { policy: { maxRulesPerGroup: 20 } } };
  const childrenOf = (...all) => expansionOf(specOf(...all), options).children;
  expect(groupsOf(specOf(...slos), options).map(({ rules }) => rules.length)).toEqual([
    ...Array(5).fill(20),
    17,
  ]);
  const withSixth = childrenOf(availability('checkout', { name: 'a' }), ...slos);
  expect(withSixth).toEqual(expect.arrayContaining(childrenOf(...slos)));
  expect(withSixth).toHaveLength(childrenOf(...slos).length + 1);
});

describe('in a shared tenant', () => {
  const tenant = { id: 'shared' };

  promtoolTest('XRs and teams with the same service and SLO names do not mix', async () => {
    const xr = (namespace, name, job) =>
      groupsOf(specOf(availability(job)), { namespace, name, input: { tenant } });
    const groups = [
      ...xr('payments', 'main', 'broken'),
      ...xr('payments', 'other', 'healthy'),
      ...xr('search', 'main', 'healthy'),
      ...xr('search', 'other', 'gone'),
    ];
    const of = (team, name) => ({ team, declared_by: `TeamMonitoring.${name}` });
    await evaluate(groups, {
      series: {
        ...traffic([[HOUR, 0.5]], { job: 'broken' }),
        ...traffic([[HOUR, 0]], { job: 'healthy' }),
      },
      every: 20,
      checks: [
        firing(
          HOUR,
          { ...PAGE, ...of('payments', 'main') },
          { ...TICKET, ...of('payments', 'main') },
          { ...MISSING, ...of('search', 'other') },
        ),
        gives(HOUR, selector(REMAINING, of('payments', 'main')), -499, 1e-6),
        gives(HOUR, selector(REMAINING, of('payments', 'other')), 1),
        gives(HOUR, selector(REMAINING, of('search', 'main')), 1),
      ],
    });
  });

  promtoolTest(
    "forced matchers hide others' series, and not the team's recorded ones",
    async () => {
      const input = {
        tenant,
        matchers: { namespace: '${xr.metadata.namespace}' },
        labels: { cluster: 'prod' },
      };
      const rules = [
        { record: 'queue:length', expr: 'sum(queue_length)' },
        { alert: 'LongQueue', expr: 'queue:length > 10' },
        { alert: 'BudgetSpent', expr: `${REMAINING} < 0` },
        { alert: 'Curious', expr: 'queue_length{namespace="payments"} > 10' },
      ];
      const spec = { ...specOf(availability('checkout')), ruleGroups: [{ name: 'own', rules }] };
      const forced = (namespace) => ({ namespace, cluster: 'prod' });
      expect(findingsOf(spec, { namespace: 'search', input })).toEqual([
        expect.stringContaining('namespace="payments" contradicts namespace="search"'),
      ]);
      const annotations = { 'cortexmetrics.io/ignore': 'never-matches(Curious)' };
      await evaluate(
        ['payments', 'search', 'empty'].flatMap((namespace) =>
          groupsOf(spec, { namespace, input, annotations }),
        ),
        {
          series: {
            ...traffic([[HOUR, 0.5]], { job: 'checkout', namespace: 'payments' }),
            ...traffic([[HOUR, 0]], { job: 'checkout', namespace: 'search' }),
            'queue_length{namespace="payments"}': gauge([HOUR, 50]),
            'queue_length{namespace="search"}': gauge([HOUR, 1]),
          },
          every: 20,
          checks: [
            firing(
              HOUR,
              { ...PAGE, ...forced('payments') },
              { ...TICKET, ...forced('payments') },
              ...['LongQueue', 'BudgetSpent', 'Curious'].map((alertname) => ({
                alertname,
                ...forced('payments'),
              })),
              { ...MISSING, ...forced('empty') },
            ),
            gives(HOUR, selector('slo:sli_error:ratio_rate1h', forced('payments')), 0.5),
            gives(HOUR, selector(REMAINING, forced('search')), 1),
            gives(HOUR, selector('queue:length', forced('search')), 1),
          ],
        },
      );
    },
  );
});
