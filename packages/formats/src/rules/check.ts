import type { CheckOptions } from '../cortex-version.ts';
import { parseDuration } from '../duration.ts';
import { errorAt, type Finding, hazardAt, nestFindings, warningAt } from '../finding.ts';
import { LABEL_NAME_PATTERN, type Labels, type Rule, type RuleGroup } from './group.ts';
import { checkPathSegment, checkStorableName } from './names.ts';

/** Checks a group's structure. Paths are those of the Prometheus format. */
export function checkRuleGroup(group: RuleGroup, _options: CheckOptions = {}): Finding[] {
  return [
    ...nestFindings(['name'], checkPathSegment(group.name)),
    ...checkDuration('interval', group.interval),
    ...checkDuration('query_offset', group.query_offset),
    ...checkLabels(group.labels),
    ...(group.rules.length === 0 ? [errorAt(['rules'], 'needs at least one rule')] : []),
    ...group.rules.flatMap((rule, index) => nestFindings(['rules', index], checkRule(rule))),
  ];
}

function checkRule(rule: Rule): Finding[] {
  const findings = [
    ...nestFindings(['alert'], checkStorableName(rule.alert ?? '')),
    ...nestFindings(['record'], checkStorableName(rule.record ?? '')),
    ...checkDuration('for', rule.for),
    ...checkDuration('keep_firing_for', rule.keep_firing_for),
    ...checkLabels(rule.labels),
    ...checkNames('annotations', rule.annotations),
  ];
  if (Boolean(rule.alert) === Boolean(rule.record)) {
    findings.push(errorAt([], 'set exactly one of alert and record'));
  }
  if (rule.expr.trim() === '') findings.push(errorAt(['expr'], 'must hold a PromQL expression'));
  if (rule.record && !rule.alert) findings.push(...checkRecordingRule(rule));
  return findings;
}

function checkRecordingRule(rule: Rule): Finding[] {
  const alertFields = {
    for: Boolean(parseDuration(rule.for ?? '0')),
    keep_firing_for: Boolean(parseDuration(rule.keep_firing_for ?? '0')),
    annotations: Object.keys(rule.annotations ?? {}).length > 0,
  };
  return Object.entries(alertFields)
    .filter(([, isSet]) => isSet)
    .map(([name]) => errorAt([name], 'only alerts take this; remove it from the recording rule'));
}

function checkDuration(name: string, text: string | undefined): Finding[] {
  if (text === undefined || parseDuration(text) !== undefined) return [];
  const advice = 'use whole numbers with y, w, d, h, m, s or ms, largest first, such as 1h30m';
  return [errorAt([name], `${JSON.stringify(text)} is not a duration; ${advice}`)];
}

function checkLabels(labels: Labels | undefined): Finding[] {
  const findings = checkNames('labels', labels);
  if (labels && Object.hasOwn(labels, '__name__')) {
    findings.push(hazardAt(['labels', '__name__'], 'is reserved for the metric name; remove it'));
  }
  return findings;
}

function checkNames(field: string, labels: Labels | undefined): Finding[] {
  return Object.keys(labels ?? {})
    .filter((name) => !LABEL_NAME_PATTERN.test(name))
    .map((name) =>
      warningAt(
        [field, name],
        'Cortex refuses this name unless it runs with UTF-8 names; use letters, digits and _',
      ),
    );
}
