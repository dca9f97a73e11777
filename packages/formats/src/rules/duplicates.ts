import { type Finding, warningAt } from '../finding.ts';
import { canonicalRuleGroup } from './canonical.ts';
import type { RuleGroup } from './group.ts';

interface Namesakes {
  readonly firstIndex: number;
  readonly firstShape: string;
  readonly indexByExpr: Map<string, number>;
}

/** Cortex stores rules of one name and labels, which overwrite each other where results overlap. */
export function checkDuplicates(group: RuleGroup): Finding[] {
  const seen = new Map<string, Namesakes>();
  return canonicalRuleGroup(group).rules.flatMap(({ alert, record, labels, expr }, index) => {
    if (Boolean(alert) === Boolean(record)) return [];
    const identity = JSON.stringify([alert, record, labels]);
    const earlier = seen.get(identity);
    if (earlier === undefined) {
      const indexByExpr = new Map([[expr, index]]);
      seen.set(identity, { firstIndex: index, firstShape: shapeOf(expr), indexByExpr });
      return [];
    }
    const twin = earlier.indexByExpr.get(expr);
    earlier.indexByExpr.set(expr, twin ?? index);
    if (twin === undefined && shapeOf(expr) === earlier.firstShape) return [];
    const message =
      `has the same name and labels as rules[${twin ?? earlier.firstIndex}], so their results ` +
      'can collide; rename or remove one, or add a label that tells them apart';
    const path = ['rules', index, alert ? 'alert' : 'record'];
    return [{ ...warningAt('duplicate-rule', path, message), rule: alert ?? record }];
  });
}

/** One query is often split on purpose by a matcher's value, as in code=~"2.." and code=~"5..". */
function shapeOf(expr: string): string {
  return expr.replace(/"[^"]*"|'[^']*'/g, '""');
}
