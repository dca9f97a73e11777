import { type Finding, positionIn, warningAt } from '../finding.ts';
import { promqlTree } from '../promql/inspect.ts';
import type { Rule, RuleGroup } from '../rules/group.ts';
import { Asker } from './asker.ts';
import { isFault, type Shortfall, shortfallsOf } from './judge.ts';
import { SeriesMemory } from './memory.ts';
import { type Need, type NeedOptions, needOf } from './needs.ts';
import { paced } from './pace.ts';
import type { Read } from './read.ts';
import { accepts, metricOf, NAME } from './selection.ts';
import { type FailureKind, QueryFailure, type SeriesSource } from './source.ts';
import { Survey } from './survey.ts';

export const DEFAULT_LOOKBACK_MS = 7 * 86_400_000;

/** The ruler writes these, but only while an alert is pending or firing. */
const ALERT_SERIES = ['ALERTS', 'ALERTS_FOR_STATE'];

export interface SeriesRequest {
  /** Of one tenant, as they are sent to Cortex. A rule that does not parse is passed over. */
  readonly groups: readonly Pick<RuleGroup, 'rules'>[];
  /** The metrics that the tenant's other rules record. Those of `groups` need not be listed. */
  readonly recorded?: Iterable<string>;
  readonly source: SeriesSource;
  /** The most requests to make. Rules that would need more are left unchecked. */
  readonly budget: number;
  /** A series that was seen within this time counts as present. Default: 7 days. */
  readonly lookbackMs?: number;
  /** Also tries each join on the real series, and looks for `rate` of a gauge. That costs more. */
  readonly thorough?: boolean;
  readonly memory?: SeriesMemory;
  /** In milliseconds. Default: the clock's. */
  readonly now?: number;
}

/**
 * A warning at `rules[i].expr`. Rules that share a faulty selector, as an SLO's do, each get one
 * with the same message.
 */
export interface SeriesFinding extends Finding {
  readonly metric?: string;
  /** The label whose matcher is at fault. */
  readonly label?: string;
  /** The bound that a quantile is compared with, where that is at fault. */
  readonly threshold?: number;
}

/** A rule that may or may not read real series. */
export interface UncheckedRule {
  readonly index: number;
  readonly rule?: string;
  readonly cause: FailureKind;
  readonly message: string;
}

/** With neither findings nor unchecked rules, the group's series are present. */
export interface SeriesVerdict {
  readonly findings: readonly SeriesFinding[];
  readonly unchecked: readonly UncheckedRule[];
}

export interface SeriesReport {
  /** One for each of the request's groups, in their order. */
  readonly verdicts: readonly SeriesVerdict[];
  /** How many requests were made. */
  readonly queries: number;
}

/**
 * Finds the selectors that pick nothing in a tenant, and why.
 *
 * - Equal selectors are probed once, and many in one query. Only a missing one costs more.
 * - A query that fails never gives a finding. The rules that depend on it are left unchecked.
 * - It gives way to the event loop every few milliseconds, between two rules.
 */
export async function checkSeries(request: SeriesRequest): Promise<SeriesReport> {
  const { groups, source, budget, lookbackMs = DEFAULT_LOOKBACK_MS, now = Date.now() } = request;
  const { memory = new SeriesMemory() } = request;
  memory.expire(now);
  memory.batchLimit *= 2;
  const asker = new Asker(source, budget, now, lookbackMs);
  const survey = new Survey(asker, memory, now, lookbackMs);
  const rules = groups.flatMap((group) => group.rules);
  const options = { lookbackMs, isRecorded: recordedBy(rules, request.recorded ?? []) };

  const unmet = await unmetNeeds(rules, options, survey);
  await survey.probePresent(await openReads(unmet, survey));
  await survey.probePast(await openReads(unmet, survey));
  await survey.diagnose(await openReads(unmet, survey));

  const verdicts: SeriesVerdict[] = [];
  for await (const group of paced(groups)) {
    const ofRules: SeriesVerdict[] = [];
    for await (const [index, rule] of paced(group.rules.entries())) {
      const need = unmet.get(rule.expr);
      if (need) ofRules.push(verdictOn(rule, index, shortfallsOf(need, survey.stateOf)));
    }
    verdicts.push({
      findings: ofRules.flatMap(({ findings }) => findings),
      unchecked: ofRules.flatMap(({ unchecked }) => unchecked),
    });
  }
  return { verdicts, queries: asker.sent };
}

function recordedBy(rules: readonly Rule[], others: Iterable<string>): (read: Read) => boolean {
  const names = new Set([
    ...ALERT_SERIES,
    ...others,
    ...rules.flatMap(({ record }) => record ?? []),
  ]);
  return ({ probe }) => {
    const metric = metricOf(probe.matchers);
    if (metric !== undefined) return names.has(metric);
    const pattern = probe.matchers.find(({ label }) => label === NAME);
    return pattern !== undefined && [...names].some(accepts(pattern));
  };
}

/** By expression. Those that memory already shows to be met are not kept. */
async function unmetNeeds(
  rules: readonly Rule[],
  options: NeedOptions,
  survey: Survey,
): Promise<Map<string, Need>> {
  const needs = new Map<string, Need>();
  for await (const expr of paced(new Set(rules.map((rule) => rule.expr)))) {
    const tree = promqlTree(expr);
    const need = tree && needOf(tree, options);
    if (need && shortfallsOf(need, survey.stateOf).length > 0) needs.set(expr, need);
  }
  return needs;
}

async function openReads(needs: ReadonlyMap<string, Need>, survey: Survey): Promise<Read[]> {
  const reads: Read[] = [];
  for await (const need of paced(needs.values())) {
    for (const { read, state } of shortfallsOf(need, survey.stateOf)) {
      if (state === 'open') reads.push(read);
    }
  }
  return reads;
}

function verdictOn(rule: Rule, index: number, shortfalls: readonly Shortfall[]): SeriesVerdict {
  const name = rule.alert || rule.record;
  const findings = new Map<string, SeriesFinding>();
  for (const { read, state } of shortfalls) {
    if (!isFault(state)) continue;
    const key = state.message + rule.expr.slice(read.selector.from, read.selector.to);
    if (findings.has(key)) continue;
    const offset = read.offsets[state.label ?? NAME] ?? read.selector.from;
    findings.set(key, {
      ...warningAt(state.code, ['rules', index, 'expr'], state.message),
      position: positionIn(rule.expr, offset),
      rule: name,
      metric: metricOf(read.probe.matchers),
      label: state.label,
      threshold:
        state.code === 'missing-bucket' && !state.label ? read.threshold?.value : undefined,
    });
  }
  const failure = shortfalls
    .map(({ state }) => state)
    .find((state) => state instanceof QueryFailure);
  return {
    findings: [...findings.values()],
    unchecked: failure
      ? [{ index, rule: name, cause: failure.kind, message: failure.message }]
      : [],
  };
}
