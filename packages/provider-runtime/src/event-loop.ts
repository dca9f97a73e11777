import { performance } from 'node:perf_hooks';

const SATURATED = 0.9;

/** The returned function tells whether the event loop has had next to no idle time since this call. */
export function watchEventLoop(): () => boolean {
  const before = performance.eventLoopUtilization();
  return () => performance.eventLoopUtilization(before).utilization > SATURATED;
}
