import { ruleGroupOf } from '@crossplane-cortex/api';
import {
  checkPromql,
  type FieldPath,
  type Finding,
  isError,
  type Rule,
  type RuleGroup,
  type SeriesFinding,
} from '@crossplane-cortex/formats';
import { type DesiredGroup, parseDesired } from '../diff/desired.ts';
import type { Document } from '../input/document.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import type { Resource } from '../input/resources.ts';
import { readRuleGroups } from '../input/rule-groups.ts';
import { locate } from '../report/locate.ts';
import type { Rendering } from '../xr/pipeline.ts';
import { placeInXr } from './xr-places.ts';

/** A rule group as Cortex would get it, and the way back to what the user wrote. */
export interface Subject {
  readonly group: RuleGroup;
  locate(finding: SeriesFinding): LocatedFinding;
  /** The rule, or the SLO or pack that made it. */
  placeOfRule(index: number): { readonly document: Document; readonly path: FieldPath };
}

/** Of a rule file or a PrometheusRule. A rule whose query is invalid is left out. */
export function subjectsInFile(document: Document): Subject[] {
  return readRuleGroups(document).groups.map(({ group, path, ruleIndexes }) => {
    const rules = group.rules.map(
      (rule): Rule => (checkPromql(rule.expr).some(isError) ? { ...rule, expr: '' } : rule),
    );
    return writtenAt(document, { ...group, rules }, (index) => [
      ...path,
      'rules',
      ruleIndexes[index] ?? index,
    ]);
  });
}

export function subjectOf(
  { resource, spec }: DesiredGroup,
  renderings: readonly Rendering[],
): Subject {
  const { document, composedBy } = resource;
  const group = ruleGroupOf(spec);
  const rendering = renderings.find(({ xr }) => xr === composedBy);
  if (!rendering) {
    return writtenAt(document, group, (index) => ['spec', 'forProvider', 'rules', index]);
  }
  const [origin] = rendering.runs.flatMap(({ plan, request }) =>
    (plan?.rulerNamespace === spec.forProvider.namespace ? plan.groups : [])
      .filter((planned) => planned.group.name === group.name)
      .map((planned) => ({ ...planned, input: request.input })),
  );
  // What the Composition itself adds has no place in the XR.
  const isInXr = origin !== undefined && origin.at[0] !== 'input';
  const pathOfRule = (index: number): FieldPath => {
    if (!isInXr) return ['spec'];
    return origin.isVerbatim ? [...origin.at, 'rules', index] : origin.at;
  };
  return {
    group,
    placeOfRule: (index) => ({ document, path: pathOfRule(index) }),
    locate: (finding) => {
      const index = ruleIndexOf(finding);
      const sent = group.rules[index]?.expr ?? '';
      const entry = { xr: rendering.xr.manifest, path: pathOfRule(index), input: origin?.input };
      return locate(document, placeInXr(finding, sent, entry));
    },
  };
}

/** An invalid RuleGroup has its own error, so the metrics that it means to record need none. */
export function recordedBy(resource: Resource): string[] {
  const desired = parseDesired(resource);
  if (desired?.kind !== 'group') return [];
  return desired.spec.forProvider.rules.flatMap(({ record }) => record ?? []);
}

function writtenAt(
  document: Document,
  group: RuleGroup,
  pathOfRule: (index: number) => FieldPath,
): Subject {
  return {
    group,
    placeOfRule: (index) => ({ document, path: pathOfRule(index) }),
    locate: (finding) =>
      locate(document, { ...finding, path: [...pathOfRule(ruleIndexOf(finding)), 'expr'] }),
  };
}

function ruleIndexOf({ path }: Finding): number {
  return Number(path[1]);
}
