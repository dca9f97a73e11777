import { promqlTree } from '../promql/inspect.ts';
import { digest } from '../text.ts';
import type { Asker } from './asker.ts';
import { shortfallsOf } from './judge.ts';
import type { SeriesMemory } from './memory.ts';
import { type Need, needOf } from './needs.ts';
import { paced } from './pace.ts';
import type { Read } from './read.ts';
import type { RecordedMetrics } from './recorded.ts';
import { Survey } from './survey.ts';
import { type Remark, remarksOn } from './verdict.ts';

/** How many expressions are surveyed together. More would save few queries, and take much memory. */
const SLICE = 6000;

export interface Setting {
  readonly asker: Asker;
  readonly memory: SeriesMemory;
  readonly recorded: RecordedMetrics;
  readonly now: number;
  readonly lookbackMs: number;
  readonly thorough: boolean;
}

interface Pending {
  readonly expr: string;
  readonly need: Need;
  /** The recorded metrics that it reads. */
  readonly reliesOn: readonly string[];
}

/** What each expression lacks. One that lacks nothing has no entry. */
export async function findMissing(
  expressions: Iterable<string>,
  setting: Setting,
): Promise<Map<string, Remark[]>> {
  const { memory, recorded } = setting;
  const remarks = new Map<string, Remark[]>();
  let slice: Pending[] = [];
  for await (const expr of paced(expressions)) {
    // Parsing is most of a check's work, so it is spared where the verdict still holds.
    if (memory.sound.get(digest(expr))?.every((name) => recorded.has(name))) continue;
    slice.push(...(await parse(expr, setting)));
    if (slice.length < SLICE) continue;
    await survey(slice, setting, remarks);
    slice = [];
  }
  await survey(slice, setting, remarks);
  return remarks;
}

async function parse(
  expr: string,
  { recorded, lookbackMs, thorough }: Setting,
): Promise<Pending[]> {
  const tree = promqlTree(expr);
  if (!tree) return [];
  await recorded.tryPatternsOf(tree);
  const names = new Set<string>();
  const isRecorded = (read: Read): boolean => {
    const name = recorded.readBy(read);
    if (name !== undefined) names.add(name);
    return name !== undefined;
  };
  const need = needOf(tree, { lookbackMs, isRecorded, looksIntoAlternatives: thorough });
  return [{ expr, need, reliesOn: [...names] }];
}

async function survey(
  slice: readonly Pending[],
  { asker, memory, now, lookbackMs }: Setting,
  remarks: Map<string, Remark[]>,
): Promise<void> {
  const known = new Survey(asker, memory, now, lookbackMs);
  let unmet = slice;
  const openReads = async (): Promise<Read[]> => {
    const [reads, still]: [Read[], Pending[]] = [[], []];
    for await (const each of paced(unmet)) {
      const shortfalls = shortfallsOf(each.need, known.stateOf);
      if (shortfalls.length > 0) still.push(each);
      else memory.sound.set(digest(each.expr), each.reliesOn, memory.trustedUntil);
      for (const { read, state } of shortfalls) if (state === 'open') reads.push(read);
    }
    unmet = still;
    return reads;
  };
  await known.recall(await openReads());
  await known.probePresent(await openReads());
  await known.probePast(await openReads());
  await known.diagnose(await openReads());
  await openReads();
  for await (const { expr, need } of paced(unmet)) {
    remarks.set(expr, remarksOn(expr, shortfallsOf(need, known.stateOf)));
  }
}
