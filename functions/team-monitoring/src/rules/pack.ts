import type { FunctionInput, Pack, PackUse, Policy, Service } from '@crossplane-cortex/api';
import {
  didYouMean,
  errorAt,
  type FieldPath,
  type Finding,
  type Labels,
  type Rule,
  type RuleGroup,
} from '@crossplane-cortex/formats';
import {
  type Argument,
  type Arguments,
  fillPromql,
  fillTemplate,
  fillText,
  namesUsedIn,
  parseArgument,
} from './pack-params.ts';
import { MAX_GENERATED_RULES } from './planned.ts';
import { matchersText, serviceSelector } from './selector.ts';

type PackRule = NonNullable<Pack['rules']>[number];

/** The groups for one service's use of one pack, or none if the use is at fault. */
export function packGroups(
  service: Service,
  use: PackUse,
  { packs, policy }: Pick<FunctionInput, 'packs' | 'policy'>,
  at: FieldPath,
  findings: Finding[],
): RuleGroup[] {
  const pack = Object.hasOwn(packs, use.name) ? packs[use.name] : undefined;
  if (!pack) {
    findings.push(unknownName([...at, 'name'], 'pack', use.name, Object.keys(packs)));
    return [];
  }
  const before = findings.length;
  findings.push(...unknownNames(use, pack, at));
  const { rules = [] } = pack;
  if (
    rules.length === 0 &&
    !service.slos?.some(({ template }) => template?.startsWith(`${use.name}/`))
  ) {
    const message = `has only SLO templates, so it makes no alerts here; name one in an SLO's template`;
    findings.push(errorAt('not-in-pack', [...at, 'name'], message));
  }
  const params = paramsOfRules(pack, use);
  const values = parseArguments(
    service,
    use.params,
    { ...pack, params },
    (name) => [...at, 'params', name],
    findings,
  );
  if (findings.length > before) return [];

  // A long pack is split into groups before `disable` is applied. So disabling an alert never moves
  // another to a different group, which would restart its `for`.
  const count = Math.ceil(rules.length / MAX_GENERATED_RULES);
  return Array.from({ length: count }, (_, index) => ({
    name: `${service.name}.pack.${use.name}${index > 0 ? `.${index + 1}` : ''}`,
    rules: rules
      .slice(index * MAX_GENERATED_RULES, (index + 1) * MAX_GENERATED_RULES)
      .filter((template) => isEnabled(template, use))
      .map((template) => fillRule(withAllowedSeverity(template, pack, use, policy), use, values)),
  })).filter(({ rules }) => rules.length > 0);
}

/** A parameter that only SLO templates use is not required of a service that takes just the rules. */
function paramsOfRules(
  { params, rules, slos, defaultSelector }: Pack,
  use: PackUse,
): Pack['params'] {
  if (Object.values(params).every((param) => param.default !== undefined)) return params;
  const [ofRules, ofSlos] = [namesUsedIn([rules, defaultSelector]), namesUsedIn(slos)];
  return Object.fromEntries(
    Object.entries(params).filter(
      ([name, param]) =>
        param.default !== undefined ||
        ofRules.has(name) ||
        !ofSlos.has(name) ||
        Object.hasOwn(use.params ?? {}, name),
    ),
  );
}

function isEnabled({ alert, guards }: PackRule, { disable = [] }: PackUse): boolean {
  return !disable.some((name) => name === alert || name === guards);
}

/**
 * Where the policy forbids a pack's severities, a team overrides each alert that it knows of. A guard
 * that the pack gains later must not get that XR refused. So it takes the team's severity for an alert
 * that the pack ranks the same, or else for the alert that it guards.
 */
function withAllowedSeverity(
  template: PackRule,
  { rules = [] }: Pack,
  use: PackUse,
  { severities }: Policy,
): PackRule {
  if (!template.guards || !severities) return template;
  const peers = rules.filter(({ labels }) => labels?.severity === template.labels?.severity);
  const guarded = rules.filter(({ alert }) => alert === template.guards);
  const severity = [template, ...peers, ...guarded]
    .map(({ alert = '', labels }) => use.overrides?.[alert]?.severity ?? labels?.severity)
    .find((each) => each !== undefined && severities.includes(each));
  return severity ? { ...template, labels: { ...template.labels, severity } } : template;
}

export function unknownName(
  path: FieldPath,
  what: 'pack' | 'parameter' | 'alert' | 'SLO template',
  name: string,
  known: readonly string[],
): Finding {
  const choices = known.length > 0 ? `; choose from ${[...new Set(known)].join(', ')}` : '';
  return errorAt(
    what === 'pack' ? 'unknown-pack' : 'not-in-pack',
    path,
    `there is no ${what} ${JSON.stringify(name)}${didYouMean(name, known) || choices}`,
  );
}

function* unknownNames(
  { params = {}, disable = [], overrides = {} }: PackUse,
  pack: Pack,
  at: FieldPath,
): Generator<Finding> {
  const alerts = (pack.rules ?? []).flatMap(({ alert }) => alert ?? []);
  for (const name of Object.keys(params)) {
    if (Object.hasOwn(pack.params, name)) continue;
    yield unknownName([...at, 'params', name], 'parameter', name, Object.keys(pack.params));
  }
  for (const [index, name] of disable.entries()) {
    if (!alerts.includes(name)) yield unknownName([...at, 'disable', index], 'alert', name, alerts);
  }
  for (const name of Object.keys(overrides)) {
    if (!alerts.includes(name))
      yield unknownName([...at, 'overrides', name], 'alert', name, alerts);
  }
}

/** `pathOf` says where to report a parameter's value. */
export function parseArguments(
  service: Service,
  given: PackUse['params'],
  pack: Pack,
  pathOf: (name: string) => FieldPath,
  findings: Finding[],
): Arguments {
  const params = given ?? {};
  const builtIn = new Map<string, Argument>([['service', { type: 'string', text: service.name }]]);
  const values = new Map(builtIn);
  for (const [name, param] of Object.entries(pack.params)) {
    // A value that the developer sets is the only one, so it has no alternatives.
    const candidates = Object.hasOwn(params, name)
      ? [params[name]]
      : [param.default, ...(param.alternatives ?? [])].map((each) =>
          typeof each === 'string' ? fillText(each, builtIn) : each,
        );
    const [value, ...alternatives] = candidates.flatMap(
      (each) => parseArgument(param, each, pathOf(name), findings) ?? [],
    );
    if (value) values.set(name, { ...value, alternatives });
  }
  const hasSelector = Object.keys(service.selector ?? {}).length > 0;
  const text =
    pack.defaultSelector && !hasSelector
      ? fillPromql(pack.defaultSelector, values)
      : matchersText(serviceSelector(service));
  return values.set('selector', { type: 'matchers', text });
}

function fillRule(template: PackRule, { overrides }: PackUse, values: Arguments): Rule {
  const { alert, record, expr, labels, annotations } = template;
  const override = alert === undefined ? undefined : overrides?.[alert];
  const fillEach = (texts: Labels | undefined, fillOne: typeof fillText): Labels | undefined =>
    texts &&
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fillOne(text, values)]));
  return {
    alert,
    record,
    expr: fillPromql(expr, values),
    for: override?.for ?? (template.for && fillText(template.for, values)),
    keep_firing_for: template.keep_firing_for && fillText(template.keep_firing_for, values),
    labels: {
      ...fillEach(labels, alert ? fillTemplate : fillText),
      ...(override?.severity && { severity: override.severity }),
    },
    annotations: fillEach(annotations, fillTemplate),
  };
}
