import { type Finding, isError, nestFindings } from '../../finding.ts';
import type { Expression } from '../../promql/ast.ts';
import { checkCondition, checkDeadEnds, readQuery } from '../../promql/flow/check.ts';
import { promqlTree } from '../../promql/inspect.ts';
import type { Rule, RuleGroup } from '../group.ts';
import { checkCollisions } from './collisions.ts';
import { checkDroppedLabels } from './dropped.ts';
import type { PlatformOptions } from './platform.ts';
import { flowOptionsOf } from './recorded.ts';
import { sentLabels } from './sent-labels.ts';

/** Names that people give to an alert which shows that alerting works. */
const HEARTBEAT = /watchdog|dead.?man|heartbeat$|always.?(fir|on)/i;

/**
 * What follows from the labels that each rule's query returns. `known` are the group's other
 * findings: a rule with an error there is left alone, since its text may not mean what it seems to.
 */
export function checkLabelFlow(
  group: RuleGroup,
  options: PlatformOptions,
  known: readonly Finding[] = [],
): Finding[] {
  const faulted = new Set(known.filter(isFault).map(({ path }) => path[1]));
  const check = labelFlowChecker(group, options);
  return group.rules.flatMap((rule, index) => (faulted.has(index) ? [] : check(rule, index)));
}

/** Whether a rule with this finding is to be left alone. */
export function isFault(finding: Finding): boolean {
  return (
    (isError(finding) && !finding.versions) ||
    finding.protectsTenant === true ||
    finding.code === 'promql-result-type'
  );
}

/** As `checkLabelFlow`, for one rule of the group at a time. `root` saves parsing its query. */
export function labelFlowChecker(
  group: RuleGroup,
  options: PlatformOptions,
): (rule: Rule, index: number, root?: Expression) => Finding[] {
  const flowOptions = flowOptionsOf(group, options);
  return (rule, index, root = promqlTree(rule.expr)) => {
    if (!root) return [];
    const at = ['rules', index];
    const query = readQuery(rule.expr, root, flowOptions);
    const sent = sentLabels(group, rule, at, options);
    const needsCondition = rule.alert && !isMeantToFire(rule, sent.get('severity')?.text);
    return [
      ...nestFindings([...at, 'expr'], checkDeadEnds(query)),
      ...nestFindings([...at, 'expr'], needsCondition ? checkCondition(query) : []),
      // A matcher that the platform forces may leave the label one value.
      ...(options.platform === 'unknown' ? [] : checkCollisions(at, query, sent)),
      ...(rule.alert ? checkDroppedLabels(rule, at, query, sent) : []),
    ].map((finding) => ({ ...finding, rule: rule.alert || rule.record }));
  };
}

/** An alert without a severity that pages may be there only to inhibit others. */
function isMeantToFire({ alert = '' }: Rule, severity: string | undefined): boolean {
  return HEARTBEAT.test(alert) || severity === 'none';
}
