// The load on the API server, from its own count of requests.
import type { Platform } from './platform.ts';

const READS = ['GET', 'LIST', 'WATCH'];

/** What happened in a stretch of time. */
export interface Window {
  readonly seconds: number;
  /** Of the function. */
  readonly calls: number;
  readonly requests: number;
  /** The requests that are not reads, whether or not they change anything. */
  readonly writes: number;
}

export async function observe(platform: Platform, wait: () => Promise<unknown>): Promise<Window> {
  const before = await countersOf(platform);
  await wait();
  const after = await countersOf(platform);
  const growth = (name: keyof Window): number => after[name] - before[name];
  return {
    seconds: growth('seconds'),
    calls: growth('calls'),
    requests: growth('requests'),
    writes: growth('writes'),
  };
}

async function countersOf({ plane, proxy }: Platform): Promise<Window> {
  const { code, stdout, stderr } = await plane.kubectl(['get', '--raw', '/metrics']);
  if (code !== 0) throw new Error(stderr);
  const counters = {
    seconds: performance.now() / 1000,
    calls: proxy.calls,
    requests: 0,
    writes: 0,
  };
  const series = stdout.matchAll(/^apiserver_request_total\{.*verb="(\w+)".*\} (\S+)$/gm);
  for (const [, verb = '', count] of series) {
    counters.requests += Number(count);
    if (!READS.includes(verb)) counters.writes += Number(count);
  }
  return counters;
}

/**
 * A window shorter than a TTL holds too few expiries, so no rate can be read from it. Two windows
 * with different rates of calls tell what a call costs from what goes on anyway, such as Leases.
 */
export function costOf(
  what: 'requests' | 'writes',
  busy: Window,
  calm: Window,
): { eachCall: number; eachMinute: number } {
  const rate = (window: Window, name: keyof Window): number => (60 * window[name]) / window.seconds;
  const eachCall =
    (rate(busy, what) - rate(calm, what)) / (rate(busy, 'calls') - rate(calm, 'calls'));
  return { eachCall, eachMinute: rate(calm, what) - eachCall * rate(calm, 'calls') };
}
