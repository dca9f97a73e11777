import {
  checkPromql,
  errorAt,
  type FieldPath,
  type Finding,
  forceMatchers,
  isError,
  type Labels,
  literalTemplate,
  type Rule,
  warningAt,
} from '@crossplane-cortex/formats';
import { identityOf, type Request } from '../expand/request.ts';
import { callsQuery } from '../expand/template-query.ts';
import { type PlannedGroup, pathInto } from './planned.ts';

/** Puts the platform's labels on each rule, and its matchers into each selector. */
export function enforce(
  request: Request,
  planned: PlannedGroup,
  findings: Finding[],
): PlannedGroup {
  const { labels } = request.input;
  // That one cannot be forced, and has its finding already.
  const { __name__: _refused, ...matchers } = request.input.matchers;
  // Matchers label the output too, or a rule could not read what the team's other rules record.
  const onEveryRule = { ...labels, ...matchers, [request.team.label]: request.team.value };
  const onAlerts = { ...onEveryRule, ...identityOf(request) };
  const alertTemplates = Object.fromEntries(
    Object.entries(onAlerts).map(([name, text]) => [name, literalTemplate(text)]),
  );
  const { group, isVerbatim } = planned;
  if (isVerbatim) findings.push(...overridden(planned.at, group.labels, onAlerts));
  if (isVerbatim && Object.keys(matchers).length > 0) findings.push(...templateQueries(planned));

  const rules = group.rules.map((rule, index): Rule => {
    const at = pathInto(planned, 'rules', index);
    if (isVerbatim)
      findings.push(...overridden(at, rule.labels, rule.alert ? onAlerts : onEveryRule));
    return {
      ...rule,
      expr: confine(rule.expr, matchers, pathInto(planned, 'rules', index, 'expr'), findings),
      labels: { ...rule.labels, ...(rule.alert ? alertTemplates : onEveryRule) },
    };
  });
  return { ...planned, group: { ...group, rules } };
}

function confine(expr: string, matchers: Labels, at: FieldPath, findings: Finding[]): string {
  if (Object.keys(matchers).length === 0) return expr;
  if (!checkPromql(expr).some(isError)) return forceMatchers(expr, matchers);
  // Even under skip-validation: what we cannot parse, we cannot confine.
  findings.push(errorAt(at, "must be valid PromQL, so that the platform's matchers can be added"));
  return expr;
}

/** A template's query is a way round the matchers. */
function* templateQueries({ at, group }: PlannedGroup): Generator<Finding> {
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
      if (!callsQuery(text)) continue;
      yield errorAt(
        [...at, ...path, name],
        "calls query, to which the platform's matchers cannot be added; use $value and $labels",
      );
    }
  }
}

function overridden(at: FieldPath, written: Labels | undefined, forced: Labels): Finding[] {
  return Object.entries(written ?? {})
    .filter(([name, value]) => Object.hasOwn(forced, name) && forced[name] !== value)
    .map(([name]) =>
      warningAt(
        [...at, 'labels', name],
        `the platform sets this label to ${JSON.stringify(forced[name])}; remove it`,
      ),
    );
}
