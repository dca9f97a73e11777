import {
  errorAt,
  type Finding,
  field,
  itemsOf,
  listOf,
  mapOf,
  quoted,
  writeYaml,
} from '@crossplane-cortex/formats';
import type { Outcome, Promtool } from './promtool.ts';
import { complaintIn, isUnread } from './promtool-output.ts';
import type { Test } from './test-file.ts';

/** The first series that promtool cannot parse. Old releases do not say which, so this bisects. */
export async function findBadSeries(
  { node, path }: Test,
  promtool: Promtool,
): Promise<Finding[] | undefined> {
  const series = itemsOf(field(node, 'input_series'));
  const load = (amount: number): Promise<Outcome> => {
    const test = mapOf({ interval: quoted('1m'), input_series: listOf(series.slice(0, amount)) });
    return promtool.test(writeYaml(mapOf({ tests: listOf([test]) })));
  };
  if (series.length === 0) return undefined;
  const { passed, stderr } = await load(series.length);
  const complaint = complaintIn(stderr);
  if (passed || isUnread(complaint)) return undefined;

  let [good, bad] = [0, series.length];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if ((await load(middle)).passed) good = middle;
    else bad = middle;
  }
  // Its line and column are those of a text that promtool has put together.
  const problem = complaint.join(' ').replace(/^\d+:\d+: (parse error: )?/, '');
  const message = `${promtool.name} cannot read this series: ${problem}`;
  return [errorAt('test-not-run', [...path, 'input_series', good], message)];
}
