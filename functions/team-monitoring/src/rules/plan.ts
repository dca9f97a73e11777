import { type Service, service as serviceSchema, toRule } from '@crossplane-cortex/api';
import {
  checkRuleGroup,
  describeWithoutCode,
  errorAt,
  type FieldPath,
  type Finding,
  isError,
  LABEL_NAME_PATTERN,
  type Labels,
  literalTemplate,
  nestFindings,
  type Rule,
  type RuleGroup,
} from '@crossplane-cortex/formats';
import { failsOnEveryVersion } from '../findings.ts';
import { identityLabels } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import { checkIndicator } from './indicator.ts';
import { packGroups } from './pack.ts';
import type { PlannedGroup } from './planned.ts';
import { checkCanPage, sloGroup } from './slo.ts';

/** Every group that the XR asks for. Paths start at its monitoring. */
export function planGroups(request: Request, findings: Finding[]): PlannedGroup[] {
  const { services, ruleGroups } = request.monitoring;
  const generated = services.flatMap(({ value, at }) =>
    serviceGroups(request, value, at, findings),
  );
  const taken = new Set(generated.map(({ group }) => group.name));
  const verbatim = ruleGroups.map(({ value: group, at }) => {
    if (taken.has(group.name)) {
      findings.push(
        errorAt(
          'duplicate-group',
          [...at, 'name'],
          'is the name of a group made for a service; choose another',
        ),
      );
    }
    return { group: { ...group, rules: group.rules.map(toRule) }, at, isVerbatim: true };
  });
  return [...generated, ...verbatim];
}

function serviceGroups(
  request: Request,
  service: Service,
  at: FieldPath,
  findings: Finding[],
): PlannedGroup[] {
  const planned: PlannedGroup[] = [];
  const add = (group: RuleGroup, from: FieldPath): void => {
    planned.push({
      group: { ...group, rules: group.rules.map((rule) => forService(rule, service)) },
      at: from,
      isVerbatim: false,
    });
  };
  const selectorFaults = checkSelector(service.selector, [...at, 'selector']);
  findings.push(...selectorFaults);

  for (const [index, use] of (service.packs ?? []).entries()) {
    const from = [...at, 'packs', index];
    const groups = packGroups(service, use, request.input, from, findings);
    for (const group of selectorFaults.length > 0 ? [] : groups) {
      const errors = checkRuleGroup(group, request.checkOptions).filter(isError);
      const faults = errors.filter(failsOnEveryVersion);
      // A malformed name or override has a finding of its own, which says more.
      const isExplained =
        faults.length > 0 &&
        !serviceSchema.safeParse({ ...service, packs: [use], slos: [] }).success;
      findings.push(
        ...(isExplained ? [] : faults).map((fault) =>
          errorAt(
            'invalid-pack-rule',
            from,
            `the pack makes an invalid rule: ${describeWithoutCode(fault)}`,
          ),
        ),
      );
      if (faults.length > 0) continue;
      // What is left is that the chosen Cortex lacks something which the pack uses.
      findings.push(...errors.map((each) => ({ ...each, path: from, position: undefined })));
      add(group, from);
    }
  }
  for (const [index, slo] of (service.slos ?? []).entries()) {
    const from = [...at, 'slos', index];
    const own = [
      ...checkIndicator(slo, request.checkOptions),
      ...checkSelector(slo.latency?.selector, ['latency', 'selector']),
      ...checkCanPage(slo),
    ];
    findings.push(...nestFindings(from, own));
    if (![...own, ...selectorFaults].some(failsOnEveryVersion))
      add(sloGroup(service, slo, identityLabels(request)), from);
  }
  return planned;
}

function checkSelector(selector: Labels | undefined, at: FieldPath): Finding[] {
  return Object.keys(selector ?? {})
    .filter((name) => !LABEL_NAME_PATTERN.test(name) || name === '__name__')
    .map((name) =>
      errorAt(
        'invalid-name',
        [...at, name],
        'must be a label name other than __name__: letters, digits and _',
      ),
    );
}

/** Gives an alert the `service` label, by which notifications select it, and the runbook's link. */
function forService(rule: Rule, { name, runbookUrl }: Service): Rule {
  if (!rule.alert) return rule;
  return {
    ...rule,
    labels: { ...rule.labels, service: name },
    annotations: {
      ...(runbookUrl && { runbook_url: literalTemplate(runbookUrl) }),
      ...rule.annotations,
    },
  };
}
