import { expect, test } from '@jest/globals';
import { conditionOf, observe, run, withGroups } from './support/expansion.ts';

test("the XR repeats its TenantConfig's TenantIsolated, which leaves MonitoringHealthy alone", () => {
  const spec = withGroups('a');
  const observed = observe(run(spec));
  const before = run(spec, { observed });
  expect(conditionOf(before, 'TenantIsolated')).toBeUndefined();

  const ignored = {
    type: 'TenantIsolated',
    status: 'False',
    reason: 'TenantIDIgnored',
    message: 'one tenant',
  };
  Object.values(observed)
    .find(({ kind }) => kind === 'TenantConfig')
    .status.conditions.push(ignored);
  const after = run(spec, { observed });
  expect(conditionOf(after, 'TenantIsolated')).toEqual(ignored);
  expect(conditionOf(after, 'MonitoringHealthy')).toEqual(conditionOf(before, 'MonitoringHealthy'));
});
