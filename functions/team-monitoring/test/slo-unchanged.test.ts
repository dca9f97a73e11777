import { digest } from '@crossplane-cortex/formats';
import { expect, test } from '@jest/globals';
import { groupsOf } from './support/promtool.ts';
import { availability, specOf } from './support/slos.ts';

// Any change here rewrites the groups of every existing SLO on upgrade. Make it on purpose.
test('SLOs without groupBy or the like keep their rules to the letter, whatever is beside them', () => {
  const plain = [
    availability('checkout', { description: 'Pays.', page: { labels: { tier: '1' } } }),
    { name: 'fast', objective: 99, period: '28d', latency: { histogram: 'took', threshold: 1 } },
  ];
  const digests = (...slos) =>
    Object.fromEntries(
      groupsOf(specOf(...slos), { input: { matchers: { cluster: 'a' } } }).map((group) => [
        group.groupName,
        digest(JSON.stringify(group)).slice(0, 12),
      ]),
    );
  const expected = {
    'checkout.slo.availability': 'cfbda5a57724',
    'checkout.slo.fast': 'f2a563a9baac',
    'slo.long-windows': 'd73aa8bbb406',
  };
  expect(digests(...plain)).toEqual(expected);
  const other = { ...plain[1], name: 'other', period: '7d', groupBy: ['region'] };
  expect(digests(other, ...plain)).toMatchObject(expected);
});
