import { counter, groupsOf, selector } from './promtool.ts';

export const PAGE = { alertname: 'ErrorBudgetBurn', sloth_severity: 'page', severity: 'critical' };
export const TICKET = {
  alertname: 'ErrorBudgetBurn',
  sloth_severity: 'ticket',
  severity: 'warning',
};
export const MISSING = { alertname: 'SLODataMissing', severity: 'warning' };
export const REMAINING = 'slo:period_error_budget_remaining:ratio';

export const availability = (job, changes) => ({
  name: 'availability',
  objective: 99.9,
  errors: `sum(rate(requests_total{job="${job}",code=~"5.."}[$window]))`,
  total: `sum(rate(requests_total{job="${job}"}[$window]))`,
  ...changes,
});
export const specOf = (...slos) => ({ services: [{ name: 'checkout', slos }] });
export const checkout = (changes, options) =>
  groupsOf(specOf(availability('checkout', changes)), options);

/** Spells of `[minutes, error ratio, requests a minute]`. */
export function traffic(spells, labels = { job: 'checkout' }) {
  const requests = (code, share) => [
    selector('requests_total', { ...labels, code }),
    counter(...spells.map(([minutes, bad, all = 1e6]) => [minutes, Math.round(share(bad) * all)])),
  ];
  return Object.fromEntries([requests('200', (bad) => 1 - bad), requests('500', (bad) => bad)]);
}
