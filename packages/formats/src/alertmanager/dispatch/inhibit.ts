import type { Labels } from '../../rules/group.ts';
import { field, itemsOf, textOf, type YamlNode } from '../../yaml/node.ts';
import { matchersOf, type Selector } from '../route-tree.ts';
import { labelValue, matchesLabels } from './labels.ts';
import { textsAt } from './routes.ts';

export interface InhibitRule {
  /** Its place in the config, such as `inhibit_rules[2]`. */
  readonly id: string;
  readonly name: string | undefined;
  readonly source: Selector;
  readonly target: Selector;
  readonly equal: readonly string[];
}

/** A firing alert that holds another back, and the rule by which it does. */
export interface Inhibition {
  readonly rule: InhibitRule;
  readonly source: Labels;
}

export function inhibitRulesOf(config: YamlNode): InhibitRule[] {
  return itemsOf(field(config, 'inhibit_rules')).map((node, index) => ({
    id: `inhibit_rules[${index}]`,
    name: textOf(field(node, 'name')),
    source: { matchers: matchersOf(node, 'source_') },
    target: { matchers: matchersOf(node, 'target_') },
    equal: textsAt(node, 'equal'),
  }));
}

/**
 * An alert that matches both sides of a rule is not held back by another such alert, or by itself.
 * Alertmanager 0.31 looks at only one source for each set of equal labels, whichever ends last, so it
 * may let through what this holds back. That is chance, and nobody should count on being told.
 */
export function inhibitionsOf(
  rules: readonly InhibitRule[],
  labels: Labels,
  firing: readonly Labels[],
): Inhibition[] {
  return rules.flatMap((rule) => {
    if (!matchesLabels(rule.target, labels)) return [];
    const isTwoSided = matchesLabels(rule.source, labels);
    return firing
      .filter(
        (source) =>
          rule.equal.every((name) => labelValue(source, name) === labelValue(labels, name)) &&
          matchesLabels(rule.source, source) &&
          !(isTwoSided && matchesLabels(rule.target, source)),
      )
      .map((source) => ({ rule, source }));
  });
}
