import { groupBy } from '../../group-by.ts';
import type { FlowOptions } from '../../promql/flow/context.ts';
import { promqlBranches } from '../../promql/flow/flow.ts';
import { ANYTHING, type LabelFact, missing } from '../../promql/flow/label-fact.ts';
import { type LabelSet, METRIC_NAME, mergeSets, withLabels } from '../../promql/flow/label-set.ts';
import type { Rule, RuleGroup } from '../group.ts';
import type { PlatformOptions } from './platform.ts';
import { sentLabels } from './sent-labels.ts';

/** How many recording rules are followed from one to the next, and how many may share a name. */
const [MAX_DEPTH, MAX_RECORDERS] = [4, 16];
const MAX_LABELS = 100;

/** How the group's queries are to be read: under the platform, and with what the group records. */
export function flowOptionsOf(group: RuleGroup, options: PlatformOptions): FlowOptions {
  const { platform } = options;
  // Without a colon it may be a scraped metric, which the rule only adds to.
  const recorders = groupBy(
    group.rules.filter(({ record }) => record?.includes(':')),
    ({ record }) => record,
  );
  const done = new Map<string, LabelSet | undefined>();
  let depth = 0;

  const recorded = (metric: string): LabelSet | undefined => {
    const rules = recorders.get(metric);
    if (!rules || rules.length > MAX_RECORDERS || depth >= MAX_DEPTH) return undefined;
    if (done.has(metric)) return done.get(metric);
    // A rule may read what it records itself.
    done.set(metric, undefined);
    depth += 1;
    const sets = rules.flatMap(labelsOf);
    depth -= 1;
    const isSmall = sets.length > 0 && sets.every(({ named }) => named.size <= MAX_LABELS);
    done.set(metric, isSmall ? sets.reduce(mergeSets) : undefined);
    return done.get(metric);
  };
  const labelsOf = (rule: Rule): LabelSet[] => {
    const set = [METRIC_NAME, ...sentLabels(group, rule, [], options).keys()];
    return promqlBranches(rule.expr, flowOptions).map((result) =>
      withLabels(
        namesOnly(result),
        set.map((name) => [name, ANYTHING]),
      ),
    );
  };
  const flowOptions: FlowOptions =
    platform === 'unknown'
      ? { mayForceMatchers: true }
      : { forcedMatchers: platform?.matchers, recorded };
  return flowOptions;
}

/** Other groups may record the same metric with other values, but hardly with other labels. */
function namesOnly({ named, others }: LabelSet): LabelSet {
  const vague = ({ presence }: LabelFact): LabelFact =>
    presence === 'never' ? missing() : ANYTHING;
  return {
    named: new Map([...named].map(([name, fact]) => [name, vague(fact)])),
    others: vague(others),
  };
}
