import { service as serviceSchema, toRule } from '@crossplane-cortex/api';
import {
  describeWithoutCode,
  errorAt,
  type FieldPath,
  type Finding,
  LABEL_NAME_PATTERN,
  type Labels,
  nestFindings,
  type RuleGroup,
  ruleGroupErrors,
} from '@crossplane-cortex/formats';
import { failsOnEveryVersion } from '../findings.ts';
import { identityLabels } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import { checkAlertMetadata } from './alert-metadata.ts';
import { type ServiceDraft, withServiceMetadata } from './draft.ts';
import { checkAgainstMatchers, checkPackFlow } from './generated-flow.ts';
import { checkIndicator } from './indicator.ts';
import { longWindowsGroup } from './long-windows.ts';
import type { PlannedGroup } from './planned.ts';
import { checkCanPage } from './slo.ts';

/** Every group that the XR asks for. Paths start at its monitoring. */
export function planGroups(
  request: Request,
  drafts: readonly ServiceDraft[],
  findings: Finding[],
): PlannedGroup[] {
  const { ruleGroups } = request.monitoring;
  const generated = drafts.flatMap((draft) => serviceGroups(request, draft, findings));
  const shared = sharedGroups(request);
  const taken = new Set([...generated, ...shared].map(({ group }) => group.name));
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
  return [...generated, ...verbatim, ...shared];
}

/** The group of long windows, if there is any SLO. */
function sharedGroups(request: Request): PlannedGroup[] {
  const first = request.monitoring.services.find(({ value }) => value.slos?.length);
  if (!first) return [];
  const group = longWindowsGroup(identityLabels(request));
  return [{ group, at: [...first.at, 'slos'], isVerbatim: false, isExemptFromQuotas: true }];
}

function serviceGroups(
  request: Request,
  { service, at, packs, slos }: ServiceDraft,
  findings: Finding[],
): PlannedGroup[] {
  const planned: PlannedGroup[] = [];
  const add = (group: RuleGroup, from: FieldPath): void => {
    planned.push({ group: withServiceMetadata(group, service), at: from, isVerbatim: false });
  };
  const selectorFaults = checkSelector(service.selector, [...at, 'selector']);
  const conflicts = checkAgainstMatchers(request, service.selector, [...at, 'selector']);
  findings.push(
    ...selectorFaults,
    ...conflicts,
    ...nestFindings(at, checkAlertMetadata(request, service)),
  );

  for (const { use, at: from, groups, findings: ofUse } of packs) {
    findings.push(...ofUse);
    for (const group of selectorFaults.length > 0 ? [] : groups) {
      const errors = ruleGroupErrors(group, request.checkOptions);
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
      if (conflicts.length === 0) {
        findings.push(...checkPackFlow(request, withServiceMetadata(group, service), from));
      }
      add(group, from);
    }
  }
  for (const { slo, at: from, group } of slos) {
    const own = [
      ...checkIndicator(slo, request.checkOptions, request.input.matchers),
      ...checkAgainstMatchers(request, slo.latency?.selector, ['latency', 'selector']),
      ...checkSelector(slo.latency?.selector, ['latency', 'selector']),
      ...checkCanPage(slo),
    ];
    findings.push(...nestFindings(from, own));
    if (![...own, ...selectorFaults].some(failsOnEveryVersion)) add(group, from);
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
