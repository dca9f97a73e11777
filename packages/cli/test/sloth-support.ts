import { loadAll } from 'js-yaml';
import { cli, stream } from './support.ts';

export const events = (job: string, by = '') => ({
  events: {
    error_query: `sum ${by}(rate(requests_total{job="${job}",code="500"}[{{.window}}]))`,
    total_query: `sum ${by}(rate(requests_total{job="${job}"}[{{ .window }}]))`,
  },
});

export const slothSlo = (changes = {}, alerting = {}) => ({
  name: 'availability',
  objective: 99.9,
  sli: events('shop'),
  alerting: {
    name: 'ShopErrors',
    page_alert: { labels: { severity: 'wake' } },
    ticket_alert: { labels: { severity: 'later' } },
    ...alerting,
  },
  ...changes,
});

export const slothSpec = (slos = [slothSlo()], changes = {}) => ({
  version: 'prometheus/v1',
  service: 'shop',
  slos,
  ...changes,
});

/** The same spec as Sloth's operator takes it. */
export function asResource({ version: _, ...spec }, metadata = { name: 'shop' }) {
  const camel = JSON.stringify(spec).replace(/"(\w+_(?:query|alert|plugins))":/g, (key) =>
    key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  );
  const kind = 'PrometheusServiceLevel';
  return { apiVersion: 'sloth.slok.dev/v1', kind, metadata, spec: JSON.parse(camel) };
}

export async function importSpecs(documents: object[], ...flags: string[]) {
  const result = await cli(['import', '-', '-n', 'payments', ...flags], {
    stdin: stream(...documents),
  });
  const xrs = loadAll(result.stdout);
  const slos = xrs.flatMap(({ spec }) => spec.services ?? []).flatMap(({ slos }) => slos);
  const errors = result.stderr.match(/(?<=^\S+ error: ).*/gm) ?? [];
  return { ...result, xrs, slos, errors };
}

/** The rule groups that the function makes of TeamMonitorings. */
export async function renderedGroups(xrs: string) {
  const { stdout } = await cli(['render', 'xr.yaml', '--output=rules'], {
    files: { 'xr.yaml': xrs },
  });
  return loadAll(stdout)[0].groups;
}
