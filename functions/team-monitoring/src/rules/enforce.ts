import {
  aboutValue,
  checkPromql,
  errorAt,
  type FieldPath,
  type Finding,
  forceMatchers,
  isError,
  type Labels,
  literalTemplate,
  type Rule,
  templateCalls,
  warningAt,
} from '@crossplane-cortex/formats';
import { forcedBy } from '../request/forced.ts';
import { ROUTING_MARKS } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import { type PlannedGroup, pathInto } from './planned.ts';

export const CALLS_QUERY =
  "calls query, to which the platform's matchers cannot be added; use $value and $labels";

/** Puts the platform's labels on each rule, and its matchers into each selector. */
export function enforce(
  request: Request,
  planned: PlannedGroup,
  findings: Finding[],
): PlannedGroup {
  const { matchers, onAlerts, onRecords } = forcedBy(request);
  const alertTemplates = Object.fromEntries(
    Object.entries(onAlerts).map(([name, text]) => [name, literalTemplate(text)]),
  );
  const { group, isVerbatim } = planned;
  if (isVerbatim) findings.push(...checkOverridden(planned.at, group.labels, onAlerts));
  if (isVerbatim && Object.keys(matchers).length > 0)
    findings.push(...checkTemplateQueries(planned));

  const rules = group.rules.map((rule, index): Rule => {
    const at = pathInto(planned, 'rules', index);
    if (isVerbatim) {
      const overridden = checkOverridden(at, rule.labels, rule.alert ? onAlerts : onRecords);
      findings.push(...overridden.map((each) => ({ ...each, rule: rule.alert || rule.record })));
    }
    return {
      ...rule,
      expr: addMatchers(rule.expr, matchers, pathInto(planned, 'rules', index, 'expr'), findings),
      labels: { ...rule.labels, ...(rule.alert ? alertTemplates : onRecords) },
    };
  });
  return { ...planned, group: { ...group, rules } };
}

function addMatchers(expr: string, matchers: Labels, at: FieldPath, findings: Finding[]): string {
  if (Object.keys(matchers).length === 0) return expr;
  if (!checkPromql(expr).some(isError)) return forceMatchers(expr, matchers);
  // An error even under skip-validation: without the matchers it could read other teams' series.
  findings.push(
    errorAt(
      'cannot-force-matchers',
      at,
      "must be valid PromQL, so that the platform's matchers can be added",
    ),
  );
  return expr;
}

/** A template's `query` runs PromQL that is built when the alert fires, so it escapes the matchers. */
function* checkTemplateQueries(planned: PlannedGroup): Generator<Finding> {
  const { group } = planned;
  const alerts = [...group.rules.entries()].filter(([, { alert }]) => alert);
  const templates = [
    { path: ['labels'], texts: group.labels },
    ...alerts.flatMap(([index, { labels, annotations }]) => [
      { path: ['rules', index, 'labels'], texts: labels },
      { path: ['rules', index, 'annotations'], texts: annotations },
    ]),
  ];
  for (const { path, texts = {} } of templates) {
    for (const [name, text] of Object.entries(texts)) {
      if (!templateCalls(text, 'query')) continue;
      yield aboutValue(
        errorAt('cannot-force-matchers', pathInto(planned, ...path, name), CALLS_QUERY),
      );
    }
  }
}

function checkOverridden(at: FieldPath, written: Labels | undefined, forced: Labels): Finding[] {
  return Object.entries(written ?? {}).flatMap(([name, value]) => {
    const path = [...at, 'labels', name];
    if (ROUTING_MARKS.includes(name)) {
      const message =
        'is a label of the generated routes, so the alert may reach nobody; remove it';
      return warningAt('reserved-name', path, message);
    }
    if (!Object.hasOwn(forced, name) || forced[name] === value) return [];
    const message = `the platform sets this label to ${JSON.stringify(forced[name])}; remove it`;
    return warningAt('forced-label', path, message);
  });
}
