import type { Series } from '../cortex/series.ts';

export const RULES_PER_GROUP = 10;
export const CONCURRENCY = 10;

export interface Size {
  readonly groups: number;
  readonly tenants: number;
}

export interface BenchGroup {
  readonly tenant: string;
  readonly name: string;
  readonly interval: string;
  readonly rules: readonly object[];
}

/** Each expression differs, so that no cache can stand in for checking it. */
export function rulesOf(group: number, threshold = 0.05): object[] {
  return Array.from({ length: RULES_PER_GROUP }, (_, rule) => {
    const job = `job="service-${group}", handler="/api/${rule}"`;
    return {
      alert: `HighErrorRate${rule}`,
      expr: `sum by (cluster) (rate(http_requests_total{${job}, code=~"5.."}[5m])) / sum by (cluster) (rate(http_requests_total{${job}}[5m])) > ${threshold}`,
      for: '5m',
      labels: { severity: 'warning', team: `team-${group % 50}` },
      annotations: {
        summary: `Service ${group} fails {{ $value | humanizePercentage }} of requests in {{ $labels.cluster }}`,
      },
    };
  });
}

/** What `rulesOf` reads. No request has failed yet. */
export function seriesOf(group: number): Series[] {
  return Array.from({ length: RULES_PER_GROUP }, (_, rule) => ({
    name: 'http_requests_total',
    labels: { cluster: 'main', job: `service-${group}`, handler: `/api/${rule}`, code: '200' },
  }));
}

/** The long interval keeps the ruler's own work from taking the cores that are being measured. */
export function groupsOf({ groups, tenants }: Size): BenchGroup[] {
  return Array.from({ length: groups }, (_, index) => ({
    tenant: `tenant-${index % tenants}`,
    name: `group-${index}`,
    interval: '1d',
    rules: rulesOf(index),
  }));
}

export async function inParallel<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((left, right) => left - right)[Math.ceil(values.length * share) - 1] ??
    Number.NaN
  );
}
