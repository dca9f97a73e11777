import {
  type AlertmanagerConfigSpec,
  applyFindingAnnotations,
  checkAlertmanagerConfigSpec,
  checkRuleGroupSpec,
  type RuleGroupSpec,
} from '@crossplane-cortex/api';
import { type Finding, isError } from '@crossplane-cortex/formats';
import { reviewBody } from './review.ts';
import { routeGroups } from './routing.ts';

export interface SpecToCheck<Spec> {
  readonly spec: Spec;
  readonly annotations: Readonly<Record<string, string | undefined>>;
}

/** Findings are kept for as long as the spec is, and status shows only the first few. */
const MAX_FINDINGS = 1000;
const MAX_TEXT_LENGTH = 500;

/** What the worker threads do. */
export const JOBS = {
  checkRuleGroup: ({ spec, annotations }: SpecToCheck<RuleGroupSpec>): Finding[] =>
    abridge(applyFindingAnnotations(annotations, checkRuleGroupSpec(spec))),
  checkAlertmanagerConfig: ({
    spec,
    annotations,
  }: SpecToCheck<AlertmanagerConfigSpec>): Finding[] =>
    abridge(applyFindingAnnotations(annotations, checkAlertmanagerConfigSpec(spec))),
  reviewBody,
  routeGroups,
};

export function blocksWrite(finding: Finding): boolean {
  return isError(finding) || Boolean(finding.protectsTenant);
}

/** Each finding may repeat a long name, and the main thread would get a copy of each. */
function abridge(findings: readonly Finding[]): Finding[] {
  const cut = (text: string): string =>
    text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
  const blocking = findings.filter(blocksWrite);
  return (blocking.length > 0 ? blocking : findings).slice(0, MAX_FINDINGS).map((finding) => ({
    ...finding,
    path: finding.path.map((step) => (typeof step === 'string' ? cut(step) : step)),
    message: cut(finding.message),
    rule: finding.rule && cut(finding.rule),
  }));
}
