import type { PackUse, Service, Slo } from '@crossplane-cortex/api';
import {
  checkGroupPatterns,
  checkGroupSize,
  type FieldPath,
  type Finding,
  RegexBudget,
  type Rule,
  type RuleGroup,
  sizeOfGroup,
} from '@crossplane-cortex/formats';
import { answerTooLarge, MAX_CONTENT_BYTES } from '../limits/answer.ts';
import { identityLabels } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import type { Observed } from '../request/observed.ts';
import { ownAnnotations, ownLabels } from './alert-metadata.ts';
import type { FilledSlo } from './latency.ts';
import { packGroups } from './pack.ts';
import { sloGroups } from './slo.ts';
import { overTemplate, type TemplateUse, useTemplate } from './slo-template.ts';
import { selfContainedGroups } from './slo-upgrade.ts';

/** A service's groups as they are generated. Nothing has checked them, or what they come from. */
export interface ServiceDraft {
  readonly service: Service;
  readonly at: FieldPath;
  readonly packs: { use: PackUse; at: FieldPath; groups: RuleGroup[]; findings: Finding[] }[];
  readonly slos: SloDraft[];
}

export interface SloDraft {
  readonly written: Slo;
  /** With its template filled in. Absent if that cannot be done. */
  readonly slo?: FilledSlo;
  readonly use?: TemplateUse;
  readonly at: FieldPath;
  readonly groups: RuleGroup[];
  /** On the name of its template, and on the parameters. */
  readonly findings: readonly Finding[];
}

/** What the encoding adds at least to each label and each rule. */
const [LABEL_BYTES, RULE_BYTES] = [8, 30];

/**
 * Generates the groups of every service, and stops at the first limit that they pass. That is cheap
 * beside checking them, so an XR that is too large is refused before any of it is parsed.
 */
export function draftServices(request: Request, observed: Observed): ServiceDraft[] | Finding {
  const selfContained = selfContainedGroups(observed);
  const patterns = new RegexBudget({ countsRepeats: false });
  let bytes = 0;
  const charge = (group: RuleGroup, service: Service, at: FieldPath): Finding | undefined => {
    const whole = withServiceMetadata(group, service);
    const { characters, labels } = sizeOfGroup(whole);
    bytes += characters + labels * LABEL_BYTES + group.rules.length * RULE_BYTES;
    if (bytes > MAX_CONTENT_BYTES) return answerTooLarge(['services'], bytes);
    const finding = checkGroupSize(whole) ?? checkGroupPatterns(group, patterns);
    return finding && { ...finding, path: at, message: `makes a group that ${finding.message}` };
  };
  const chargeAll = (groups: RuleGroup[], service: Service, at: FieldPath): Finding | undefined =>
    groups.reduce<Finding | undefined>(
      (found, group) => found ?? charge(group, service, at),
      undefined,
    );

  const drafts: ServiceDraft[] = [];
  for (const { value: service, at } of request.monitoring.services) {
    const draft: ServiceDraft = { service, at, packs: [], slos: [] };
    drafts.push(draft);
    for (const [index, use] of (service.packs ?? []).entries()) {
      const [from, findings]: [FieldPath, Finding[]] = [[...at, 'packs', index], []];
      const groups = packGroups(service, use, request.input, from, findings);
      draft.packs.push({ use, at: from, groups, findings });
      const pastLimit = chargeAll(groups, service, from);
      if (pastLimit) return pastLimit;
    }
    for (const [index, written] of (service.slos ?? []).entries()) {
      const [from, findings]: [FieldPath, Finding[]] = [[...at, 'slos', index], []];
      const hasTemplate = written.template !== undefined;
      const use = hasTemplate
        ? useTemplate(service, written, request.input.packs, from, findings)
        : undefined;
      const slo = hasTemplate ? use?.filled && overTemplate(written, use.filled) : written;
      const groups = slo ? sloGroups(service, slo, identityLabels(request), selfContained) : [];
      draft.slos.push({ written, slo, use, at: from, groups, findings });
      const pastLimit = chargeAll(groups, service, from);
      if (pastLimit) return pastLimit;
    }
  }
  return drafts;
}

/** Gives each alert the `service` label, by which notifications select it, and the service's defaults. */
export function withServiceMetadata(group: RuleGroup, service: Service): RuleGroup {
  const [labels, annotations] = [ownLabels(service), ownAnnotations(service)];
  const forService = (rule: Rule): Rule => ({
    ...rule,
    labels: { ...labels, ...rule.labels, service: service.name },
    annotations: { ...annotations, ...rule.annotations },
  });
  return { ...group, rules: group.rules.map((rule) => (rule.alert ? forService(rule) : rule)) };
}
