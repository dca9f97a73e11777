import type { FieldPath, Finding } from '../finding.ts';
import { formatCount, LIMITS, pastLimit } from '../limits.ts';
import { promqlPatterns } from '../promql/patterns.ts';
import { RegexBudget } from '../regex-budget.ts';
import { templatePatterns } from '../template/patterns.ts';
import type { Labels, Rule, RuleGroup } from './group.ts';

interface Size {
  readonly labels: number;
  readonly characters: number;
}

/** The first limit that a group passes. This takes one look at its text, and expands nothing. */
export function checkGroupLimits(group: RuleGroup): Finding | undefined {
  return checkGroupSize(group) ?? checkGroupPatterns(group, new RegexBudget());
}

/** Whether the canonical form, in which each rule carries the group's labels, may be made. */
export function checkGroupSize({ rules, labels }: RuleGroup): Finding | undefined {
  const count = formatCount(rules.length);
  if (rules.length > LIMITS.groupRules) {
    return pastLimit(['rules'], `has ${count} rules`, LIMITS.groupRules, 'split the group');
  }
  const shared = sizeOfLabels(labels);
  const sizes = rules.map(sizeOfRule);
  const measures = [
    ['labels', 'labels and annotations', LIMITS.groupLabels],
    ['characters', 'characters', LIMITS.groupCharacters],
  ] as const;
  for (const [measure, unit, limit] of measures) {
    const own = sizes.reduce((sum, size) => sum + size[measure], 0);
    const copied = shared[measure] * rules.length;
    if (own + copied <= limit) continue;
    const total = `${formatCount(own + copied)} ${unit}`;
    if (own > copied) return pastLimit(['rules'], `has ${total}`, limit, 'split the group');
    const fact = `are copied into each of the ${count} rules, which makes ${total}`;
    return pastLimit(['labels'], fact, limit, 'use fewer or shorter labels, or split the group');
  }
  return undefined;
}

/** Of the canonical form. */
export function sizeOfGroup({ rules, labels }: RuleGroup): Size {
  const shared = sizeOfLabels(labels);
  return rules.map(sizeOfRule).reduce(
    (sum, size) => ({
      labels: sum.labels + size.labels + shared.labels,
      characters: sum.characters + size.characters + shared.characters,
    }),
    { labels: 0, characters: 0 },
  );
}

export function checkGroupPatterns(group: RuleGroup, budget: RegexBudget): Finding | undefined {
  const inTemplates = (at: FieldPath, texts: Labels = {}): Finding | undefined => {
    for (const [name, text] of Object.entries(texts)) {
      const finding = text.includes('{{') && budget.charge([...at, name], templatePatterns(text));
      if (finding) return finding;
    }
    return undefined;
  };
  let finding = inTemplates(['labels'], group.labels);
  for (const [index, { expr, labels, annotations }] of group.rules.entries()) {
    finding ??=
      budget.charge(['rules', index, 'expr'], promqlPatterns(expr)) ??
      inTemplates(['rules', index, 'labels'], labels) ??
      inTemplates(['rules', index, 'annotations'], annotations);
  }
  return finding;
}

function sizeOfRule({ alert = '', record = '', expr, ...rule }: Rule): Size {
  const [labels, annotations] = [sizeOfLabels(rule.labels), sizeOfLabels(rule.annotations)];
  return {
    labels: labels.labels + annotations.labels,
    characters:
      alert.length + record.length + expr.length + labels.characters + annotations.characters,
  };
}

function sizeOfLabels(labels: Labels = {}): Size {
  const entries = Object.entries(labels);
  const characters = entries.reduce((sum, [name, text]) => sum + name.length + text.length, 0);
  return { labels: entries.length, characters };
}
