import { Counter, exponentialBuckets, Gauge, Histogram } from 'prom-client';

// Each subject defines its own metrics with these, which register them with prom-client.
// No label may grow with tenants or resources, unless a flag asks for it.

/** Buckets in seconds, for work in memory. */
export const FAST = exponentialBuckets(0.0001, 4, 8);
/** Buckets in seconds, for work that waits for the network. */
export const NETWORKED = exponentialBuckets(0.005, 3, 9);
export const COUNTS = [1, 2, 5, 10, 20, 50, 100, 500];

export function histogram<Label extends string = never>(
  name: string,
  help: string,
  buckets: number[],
  ...labelNames: Label[]
): Histogram<Label> {
  return new Histogram({ name: `provider_cortex_${name}`, help, buckets, labelNames });
}

export function counter<Label extends string>(
  name: string,
  help: string,
  ...labelNames: Label[]
): Counter<Label> {
  return new Counter({ name: `provider_cortex_${name}_total`, help, labelNames });
}

export function gauge<Label extends string = never>(
  name: string,
  help: string,
  ...labelNames: Label[]
): Gauge<Label> {
  return new Gauge({ name: `provider_cortex_${name}`, help, labelNames });
}
