import type { CheckOptions } from '../cortex-version.ts';
import { aboutKey, errorAt, type Finding, hazardAt, nestFindings, positionIn } from '../finding.ts';
import { AlertFacts } from './alert-facts.ts';
import type { Labels, Rule, RuleGroup } from './group.ts';
import { checkLabelName, checkUnicode } from './names.ts';
import { checkAlertTemplate, checkNoTemplate } from './templates.ts';

const TAB_FIRST = /^[\n\u2028\u2029]*\t/;
/** Any of these makes Cortex's YAML writer use quotes in place of a block. */
const FORCES_QUOTES = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]| (?:[\n\u2028\u2029]|$)/;

/** Each is checked once, in the roles that it has in the rules that inherit it. */
export function checkGroupLabels({ labels, rules }: RuleGroup, options: CheckOptions): Finding[] {
  if (!labels) return [];
  const facts = rules.map((rule) => ({ rule, alert: new AlertFacts(rule) }));
  return checkEach('labels', labels, (name, value) => {
    const inherits = (rule: Rule): boolean => !Object.hasOwn(rule.labels ?? {}, name);
    const alerts = facts.flatMap(({ rule, alert }) => (rule.alert && inherits(rule) ? alert : []));
    const inAlert = alerts.length > 0;
    const inRecord = rules.some((rule) => !rule.alert && inherits(rule));
    return [
      ...checkNameOfLabel(name, options),
      ...(inAlert || inRecord ? checkStorableValue(value) : []),
      ...(inAlert ? checkAlertTemplate(value, { role: 'label', alerts }, options) : []),
      ...(inRecord ? checkNoTemplate(value) : []),
    ];
  });
}

export function checkRuleLabels(rule: Rule, options: CheckOptions): Finding[] {
  const use = { role: 'label', alerts: [new AlertFacts(rule)] } as const;
  return checkEach('labels', rule.labels, (name, value) => [
    ...checkNameOfLabel(name, options),
    ...checkStorableValue(value),
    ...(rule.record ? checkNoTemplate(value) : checkAlertTemplate(value, use, options)),
  ]);
}

export function checkAnnotations(rule: Rule, options: CheckOptions): Finding[] {
  const use = { role: 'annotation', alerts: [new AlertFacts(rule)] } as const;
  return checkEach('annotations', rule.annotations, (name, value) => [
    ...checkLabelName(name, options),
    ...checkStorableValue(value),
    ...checkAlertTemplate(value, use, options),
  ]);
}

function checkEach(
  field: string,
  entries: Labels | undefined,
  check: (name: string, value: string) => Finding[],
): Finding[] {
  const findings: Finding[] = [];
  for (const [name, value] of Object.entries(entries ?? {})) {
    findings.push(...nestFindings([field, name], check(name, value)));
  }
  return findings;
}

function checkNameOfLabel(name: string, options: CheckOptions): Finding[] {
  if (name !== '__name__') return checkLabelName(name, options);
  return [aboutKey(hazardAt('reserved-name', [], 'is reserved for the metric name; remove it'))];
}

/** Cortex writes several lines as a YAML block, and cannot read back one that starts with a tab. */
function checkStorableValue(value: string): Finding[] {
  const start = TAB_FIRST.exec(value)?.[0];
  if (!start || !value.includes('\n', start.length) || FORCES_QUOTES.test(value)) {
    return checkUnicode(value);
  }
  const message = 'Cortex refuses text of several lines that starts with a tab; remove the tab';
  return [
    { ...errorAt('unstorable-text', [], message), position: positionIn(value, start.length - 1) },
  ];
}
