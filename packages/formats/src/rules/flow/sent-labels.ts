import type { FieldPath } from '../../finding.ts';
import type { Labels, Rule, RuleGroup } from '../group.ts';
import type { PlatformOptions } from './platform.ts';

/** A label that a rule sets on each of its results. */
export interface SentLabel {
  readonly text: string;
  readonly isTemplate: boolean;
  /** Where the team wrote it, from the group. Missing for one of the platform's. */
  readonly path?: FieldPath;
}

/** The group's labels, under the rule's, under the platform's. */
export function sentLabels(
  group: RuleGroup,
  rule: Rule,
  at: FieldPath,
  { platform }: PlatformOptions,
): Map<string, SentLabel> {
  const sent = new Map<string, SentLabel>();
  const add = (labels: Labels | undefined, parent: FieldPath): void => {
    for (const [name, text] of labels ? Object.entries(labels) : []) {
      const isTemplate = Boolean(rule.alert) && text.includes('{{');
      sent.set(name, { text, isTemplate, path: [...parent, 'labels', name] });
    }
  };
  add(group.labels, []);
  add(rule.labels, at);
  if (typeof platform === 'object') {
    for (const [name, text] of Object.entries(
      rule.alert ? platform.onAlerts : platform.onRecords,
    )) {
      sent.set(name, { text, isTemplate: false });
    }
  }
  if (rule.alert) {
    sent.set('alertname', { text: rule.alert, isTemplate: false, path: [...at, 'alert'] });
  }
  return sent;
}
