import { existsSync, readFileSync } from 'node:fs';

/** Linux counts in hundredths of a second. */
const TICKS = 100;

/** CPU seconds so far of each program that the benchmark runs, by name. Only Linux tells. */
function cpuSeconds(): Map<string, number> {
  const list = `/proc/${process.pid}/task/${process.pid}/children`;
  const seconds = new Map<string, number>();
  for (const pid of existsSync(list) ? (readFileSync(list, 'utf8').match(/\d+/g) ?? []) : []) {
    const [, name = '', rest = ''] =
      /\((.*)\) (.*)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? [];
    const [user, system] = rest.split(' ').slice(11, 13).map(Number);
    seconds.set(name, (seconds.get(name) ?? 0) + ((user ?? 0) + (system ?? 0)) / TICKS);
  }
  return seconds;
}

/** The returned function says which programs have used the CPU since this call, the busiest first. */
export function watchCpu(): () => string {
  const before = cpuSeconds();
  return () =>
    [...cpuSeconds()]
      .map(([name, seconds]) => ({ name, used: seconds - (before.get(name) ?? 0) }))
      .filter(({ used }) => used >= 0.5)
      .sort((left, right) => right.used - left.used)
      .map(({ name, used }) => `${name === 'node' ? 'provider' : name} ${used.toFixed(1)} s`)
      .join(', ');
}
