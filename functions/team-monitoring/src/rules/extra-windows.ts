import type { Slo } from '@crossplane-cortex/api';
import { digest, type Labels, type Rule, type RuleGroup } from '@crossplane-cortex/formats';
import {
  LONG_WINDOWS_GROUP,
  perSlo,
  type Scope,
  sumOfDays,
  ticketRules,
  windowRule,
} from './long-windows.ts';
import { matchersText } from './selector.ts';
import { periodOf } from './slo-burn.ts';
import { groupByOf, groupingMark, valueLabels } from './slo-grouping.ts';
import { ERROR_RATE, ratio, TOTAL_RATE } from './slo-series.ts';

/** The most that one query reads; see `PARTS` in long-windows.ts. */
const PART_DAYS = 6;
const PART = 'slo:sli_events:rate5m_sum';
const MAX_READABLE_NAME = 63;

/** The same for all SLOs of one period and one `groupBy`, such as `slo.long-windows-14d-region`. */
export function extraWindowsName(slo: Slo): string {
  const name = [LONG_WINDOWS_GROUP, periodOf(slo), ...groupByOf(slo)].join('-');
  if (name.length <= MAX_READABLE_NAME) return name;
  return `${name.slice(0, MAX_READABLE_NAME)}-${digest(name).slice(0, 8)}`;
}

/**
 * As `longWindowsGroup`, for the XR's SLOs that have this one's period and `groupBy`. The common group
 * has no room for them, and stays the same whichever SLOs come and go. At 90 days this has 19 rules.
 */
export function extraWindowsGroup(slo: Slo, identity: Labels): RuleGroup {
  const [name, period, groupBy] = [extraWindowsName(slo), periodOf(slo), groupByOf(slo)];
  const read = { ...identity, ...groupingMark(groupBy) };
  const scope = { matchers: matchersText(read), valueLabels: valueLabels(groupBy) };
  // Two of these groups may read the same SLO, and must not write the same series.
  const labels = { ...read, sloth_rule_group: name };

  const days = Number.parseInt(period, 10);
  const parts = Array.from({ length: Math.ceil(days / PART_DAYS) }, (_, index) =>
    partRule(scope, index * PART_DAYS, Math.min((index + 1) * PART_DAYS, days)),
  );
  const ofParts = (more: Labels): string => `${PART}{${matchersText({ ...labels, ...more })}}`;
  const whole = (events: string): string => perSlo(scope, 'sum', ofParts({ sloth_events: events }));
  // Absent while a part fails, since the sum of the others would pass for the whole period.
  const periodRatio = `(\n${ratio(whole('errors'), whole('total'))}\n)\nand on () count(${ofParts({ sloth_id: '' })}) == ${parts.length}`;

  const rules = [...ticketRules(scope), ...parts, windowRule(scope, period, periodRatio)];
  return { name, rules: rules.map((rule) => ({ ...rule, labels: { ...labels, ...rule.labels } })) };
}

/** Both rates are in one rule, which Cortex allows since they read the same days. */
function partRule(scope: Scope, from: number, to: number): Rule {
  const sum = (series: string, events: string): string =>
    `label_replace(${sumOfDays(scope, series, from, to)}, "sloth_events", "${events}", "sloth_id", ".*")`;
  return {
    record: PART,
    // `vector(0)` marks the part as computed, even one from before any SLO existed.
    expr: [sum(ERROR_RATE, 'errors'), sum(TOTAL_RATE, 'total'), 'vector(0)'].join('\nor\n'),
    labels: { sloth_days_ago: `${from}-${to}` },
  };
}
