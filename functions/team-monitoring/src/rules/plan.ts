import { service as serviceSchema, toRule } from '@crossplane-cortex/api';
import {
  describeWithoutCode,
  errorAt,
  type FieldPath,
  type Finding,
  nestFindings,
  type RuleGroup,
  ruleGroupErrors,
} from '@crossplane-cortex/formats';
import { failsOnEveryVersion } from '../findings.ts';
import { forcedBy } from '../request/forced.ts';
import { identityLabels } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import { checkAlertMetadata, checkSloMetadata } from './alert-metadata.ts';
import { type ServiceDraft, type SloDraft, withServiceMetadata } from './draft.ts';
import { extraWindowsGroup, extraWindowsName } from './extra-windows.ts';
import { checkAgainstMatchers, checkPackFlow } from './generated-flow.ts';
import { hasCommonLongWindows, LONG_WINDOWS_GROUP, longWindowsGroup } from './long-windows.ts';
import type { PlannedGroup } from './planned.ts';
import { checkSelector } from './selector.ts';
import { checkGroupedLabels, checkSlo } from './slo-check.ts';
import { placeFindings } from './slo-template-check.ts';

/** Every group that the XR asks for. Paths start at its monitoring. */
export function planGroups(
  request: Request,
  drafts: readonly ServiceDraft[],
  findings: Finding[],
): PlannedGroup[] {
  const { ruleGroups } = request.monitoring;
  const generated = drafts.flatMap((draft) => serviceGroups(request, draft, findings));
  const made = new Set(generated.map(({ group }) => group.name));
  const slos = drafts.flatMap((draft) => draft.slos);
  const shared = sharedGroups(
    request,
    slos.filter(({ groups }) => groups.some(({ name }) => made.has(name))),
  );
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

/** The groups of long windows that the SLOs need. */
function sharedGroups(request: Request, slos: readonly SloDraft[]): PlannedGroup[] {
  const identity = identityLabels(request);
  const planned = new Map<string, PlannedGroup>();
  for (const { slo, at } of slos) {
    if (!slo) continue;
    const isCommon = hasCommonLongWindows(slo);
    const name = isCommon ? LONG_WINDOWS_GROUP : extraWindowsName(slo);
    if (planned.has(name)) continue;
    const group = isCommon ? longWindowsGroup(identity) : extraWindowsGroup(slo, identity);
    // A team decides how many extra groups there are, so those count.
    planned.set(name, {
      group,
      at: at.slice(0, -1),
      isVerbatim: false,
      isExemptFromQuotas: isCommon,
    });
  }
  return [...planned.values()];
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
  for (const draft of slos) {
    // A template's queries hold the service's selector, and would repeat what is said of that.
    if (draft.use && selectorFaults.length > 0) continue;
    const own = checkSloDraft(request, draft).filter(
      ({ code }) => !(draft.use && conflicts.length > 0 && code === 'never-matches'),
    );
    findings.push(
      ...own,
      ...nestFindings(at, draft.slo ? checkGroupedLabels(draft.slo, service, []) : []),
    );
    if ([...own, ...selectorFaults].some(failsOnEveryVersion)) continue;
    for (const group of draft.groups) add(group, draft.at);
  }
  return planned;
}

/** All that is wrong with one SLO, and with its template. */
function checkSloDraft(request: Request, { slo, written, at, use, findings }: SloDraft): Finding[] {
  const [options, forced] = [request.checkOptions, forcedBy(request)];
  const own = slo
    ? [
        ...checkSlo(slo, options, forced),
        ...checkAgainstMatchers(request, slo.latency?.selector, ['latency', 'selector']),
      ]
    : [];
  if (!use) return [...findings, ...nestFindings(at, own)];
  const ofTemplate = [
    ...use.faults,
    ...(use.filled ? checkSloMetadata(use.filled, forced.onRecords) : []),
  ];
  return placeFindings([...ofTemplate, ...own], { written, at, use }, options, forced);
}
