import { checkPromql, isError, type Rule, type SeriesFinding } from '@crossplane-cortex/formats';
import type { InputGroup } from '../alerting/groups.ts';
import { parseDesired } from '../diff/desired.ts';
import { holdsRules } from '../input/forms.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import type { Resource } from '../input/resources.ts';
import { locate } from '../report/locate.ts';
import { placeInXr } from './xr-places.ts';

/** A group to check, which can point a finding into the user's file. */
export interface Subject extends InputGroup {
  locate(finding: SeriesFinding): LocatedFinding;
}

/** A rule whose query is invalid is left out. Only a rule file can bring one this far. */
export function subjectOf(input: InputGroup): Subject {
  const { group, madeBy, placeOfRule } = input;
  const rules = group.rules.map((rule, index): Rule => {
    const isInFile = holdsRules(placeOfRule(index).document.form);
    return isInFile && checkPromql(rule.expr).some(isError) ? { ...rule, expr: '' } : rule;
  });
  return {
    ...input,
    group: { ...group, rules },
    locate: (finding) => {
      const index = Number(finding.path[1]);
      const { document, path } = placeOfRule(index);
      if (!madeBy) return locate(document, { ...finding, path: [...path, 'expr'] });
      const entry = { xr: madeBy.written, path, input: madeBy.input };
      return locate(document, placeInXr(finding, rules[index]?.expr ?? '', entry));
    },
  };
}

/** An invalid RuleGroup has its own error, so the metrics that it means to record need none. */
export function recordedBy(resource: Resource): string[] {
  const desired = parseDesired(resource);
  if (desired?.kind !== 'group') return [];
  return desired.spec.forProvider.rules.flatMap(({ record }) => record ?? []);
}
