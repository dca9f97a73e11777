import { LABEL_NAME_PATTERN, type Labels, literalTemplate } from '@crossplane-cortex/formats';
import { Failure } from '../io.ts';
import type { Content, PlacedGroup } from './content.ts';

export function checkLabelFlags(labels: Labels): void {
  for (const [name, value] of Object.entries(labels)) {
    if (!LABEL_NAME_PATTERN.test(name) || name.startsWith('__') || name === 'alertname') {
      throw new Failure(
        `--label ${name}: the name must be letters, digits and _, must not start with a digit or __, and must not be alertname`,
      );
    }
    if (value === '') throw new Failure(`--label ${name}: give a value after the =`);
  }
}

/** Puts the labels on each alert. On a recording rule they would start a second series. */
export function withAlertLabels(content: Content, labels: Labels): Content {
  const added = Object.entries(labels).map(
    ([name, text]) => [name, literalTemplate(text)] as const,
  );
  const warnings = [...content.warnings];
  const groups = content.groups.map((placed): PlacedGroup => {
    const { group } = placed;
    const rules = group.rules.map((rule) => {
      if (!rule.alert) return rule;
      const had = new Map(Object.entries({ ...group.labels, ...rule.labels }));
      for (const [name, value] of added) {
        if ((had.get(name) ?? value) === value) continue;
        const old = `${name}=${JSON.stringify(had.get(name))}`;
        warnings.push(`--label replaces ${old} of ${rule.alert} in group ${group.name}`);
      }
      return { ...rule, labels: { ...rule.labels, ...Object.fromEntries(added) } };
    });
    return { ...placed, group: { ...group, rules } };
  });
  return { ...content, groups, warnings };
}

/** What is still to do before the labelled alerts of RuleGroups reach anyone. */
export function labelNotes({ groups }: Content, labels: Labels): string[] {
  const hasAlerts = groups.some(({ group }) => group.rules.some(({ alert }) => alert));
  if (!hasAlerts || Object.keys(labels).length === 0) return [];
  const adopt =
    'where Cortex holds a group without these labels, annotate its RuleGroup with cortexmetrics.io/adopt: "true"; its alerts then start anew';
  if (Object.hasOwn(labels, 'declared_by')) return [adopt];
  return [
    "a TeamMonitoring routes these alerts only if it has routeTeamAlerts: true, or if you add --label declared_by=TeamMonitoring.<its name> to the team's label",
    adopt,
  ];
}
