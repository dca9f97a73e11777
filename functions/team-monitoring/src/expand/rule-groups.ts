import { toRule } from '@crossplane-cortex/api';
import {
  type FieldPath,
  type Finding,
  type Labels,
  literalTemplate,
  type Rule,
  type RuleGroup,
  warningAt,
} from '@crossplane-cortex/formats';
import { DECLARED_BY, declaredBy } from './names.ts';
import type { Request } from './request.ts';

/** The XR's own groups, with the labels that routing depends on forced onto each rule. */
export function expandRuleGroups(
  { xr, team, monitoring }: Request,
  findings: Finding[],
): RuleGroup[] {
  const onEveryRule = { [team.label]: team.value };
  const onAlerts = { ...onEveryRule, [DECLARED_BY]: declaredBy(xr) };

  return (monitoring.ruleGroups ?? []).map((written, groupIndex) => {
    const at = ['spec', 'ruleGroups', groupIndex];
    const group = { ...written, rules: written.rules.map(toRule) };
    findings.push(...overridden(at, group.labels, onAlerts));

    const rules = group.rules.map((rule, index): Rule => {
      const forced = rule.alert ? onAlerts : onEveryRule;
      findings.push(...overridden([...at, 'rules', index], rule.labels, forced));
      return {
        ...rule,
        labels: { ...rule.labels, ...(rule.alert ? asTemplates(forced) : forced) },
      };
    });
    return { ...group, rules };
  });
}

function overridden(at: FieldPath, written: Labels | undefined, forced: Labels): Finding[] {
  return Object.entries(forced)
    .filter(([name, value]) => (written?.[name] ?? value) !== value)
    .map(([name, value]) =>
      warningAt(
        [...at, 'labels', name],
        `the platform sets this label to ${JSON.stringify(value)}; remove it`,
      ),
    );
}

/** An alert's labels are Go templates. */
function asTemplates(labels: Labels): Labels {
  return Object.fromEntries(
    Object.entries(labels).map(([name, text]) => [name, literalTemplate(text)]),
  );
}
