import { apiVersionOf } from '@crossplane-cortex/api';
import {
  conditionOf,
  type Informer,
  type Managed,
  type ResourceType,
} from '@crossplane-cortex/provider-runtime';
import { exponentialBuckets, Gauge, Histogram } from 'prom-client';

// The set that every Crossplane provider has, with its names, label and buckets.

const PREFIX = 'crossplane_managed_resource_';
const LIFETIMES = [1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const DECADES = exponentialBuckets(1e-8, 10, 10);

const gauge = (name: string, help: string): Gauge<'gvk'> =>
  new Gauge({ name: PREFIX + name, help, labelNames: ['gvk'] });
const histogram = (name: string, help: string, buckets: number[]): Histogram<'gvk'> =>
  new Histogram({ name: `${PREFIX}${name}_seconds`, help, buckets, labelNames: ['gvk'] });

const exists = gauge('exists', 'Managed resources that exist.');
const ready = gauge('ready', 'Managed resources that are Ready.');
const synced = gauge('synced', 'Managed resources that are Synced.');
const toReconcile = histogram(
  'first_time_to_reconcile',
  "Time from a resource's creation until its first status.",
  DECADES,
);
const toReadiness = histogram(
  'first_time_to_readiness',
  "Time from a resource's creation until it is first Ready.",
  LIFETIMES,
);
const deletion = histogram(
  'deletion',
  'Time from the request to delete a resource until it is gone.',
  LIFETIMES,
);
const drift = histogram(
  'drift',
  'Time from when a resource was last seen in sync until its repair.',
  DECADES,
);

function labelsOf(type: ResourceType): { gvk: string } {
  return { gvk: `${apiVersionOf(type)}, Kind=${type.kind}` };
}

export function recordDrift(type: ResourceType, inSyncAt: number): void {
  drift.observe(labelsOf(type), (Date.now() - inSyncAt) / 1000);
}

/** Derives the rest from the cache's changes. */
export function measureResources<Resource extends Managed>(informer: Informer<Resource>): void {
  const labels = labelsOf(informer.type);
  const is = (resource: Resource | undefined, type: string): number =>
    Number(resource !== undefined && conditionOf(resource, type)?.status === 'True');
  const since = (time: string): number => Math.max(0, (Date.now() - Date.parse(time)) / 1000);
  const neverReady = new Set<string>();
  for (const each of [exists, ready, synced]) each.set(labels, 0);

  informer.onChange((key, current, previous) => {
    exists.inc(labels, Number(Boolean(current)) - Number(Boolean(previous)));
    ready.inc(labels, is(current, 'Ready') - is(previous, 'Ready'));
    synced.inc(labels, is(current, 'Synced') - is(previous, 'Synced'));
    if (!current) {
      neverReady.delete(key);
      if (previous?.metadata.deletionTimestamp)
        deletion.observe(labels, since(previous.metadata.deletionTimestamp));
      return;
    }
    const age = since(current.metadata.creationTimestamp);
    if (!current.status) neverReady.add(key);
    else if (previous && !previous.status) toReconcile.observe(labels, age);
    if (is(current, 'Ready') && neverReady.delete(key)) toReadiness.observe(labels, age);
  });
}
