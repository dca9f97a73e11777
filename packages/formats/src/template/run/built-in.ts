import { BUILT_IN_ALERTMANAGER_TEMPLATES } from '../functions.ts';
import { tokenize } from '../lexer.ts';
import { parseTemplate } from '../parser.ts';
import type { Callee } from './runner.ts';
import { byName } from './types.ts';

const TAKES_ALERTS = new Set([
  '__text_alert_list',
  '__text_alert_list_markdown',
  'pagerduty.default.instances',
]);

/**
 * For each of Alertmanager's templates that reads its dot, a short text that fails on the same
 * dots. One that only calls another does so here too, since a tenant may replace that other.
 */
const OUTLINES = byName({
  '__subject email.default.html': '{{ len .Alerts }}',
  __alertmanagerURL: '{{ .Receiver }}',
  '__text_alert_list __text_alert_list_markdown': '{{ range . }}{{ .GeneratorURL }}{{ end }}',
  'pagerduty.default.instances': '{{ template "__text_alert_list" . }}',
  'slack.default.fallback':
    '{{ template "slack.default.title" . }}{{ template "slack.default.titlelink" . }}',
  'jira.default.priority': '{{ .Alerts }}',
  [names('.default.title', 'slack pushover discord msteams msteamsv2 rocketchat')]:
    '{{ template "__subject" . }}',
  [names('.default.subject', 'email sns')]: '{{ template "__subject" . }}',
  [names('.default.summary', 'msteams jira')]: '{{ template "__subject" . }}',
  'pagerduty.default.description opsgenie.default.message victorops.default.entity_display_name':
    '{{ template "__subject" . }}',
  [names('.default.titlelink', 'slack rocketchat')]: '{{ template "__alertmanagerURL" . }}',
  'pagerduty.default.clientURL opsgenie.default.source pushover.default.url':
    '{{ template "__alertmanagerURL" . }}',
  [names('.default.message', 'wechat pushover sns telegram discord webex')]: '{{ len .Alerts }}',
  [names('.default.text', 'msteams msteamsv2')]: '{{ len .Alerts }}',
  'opsgenie.default.description jira.default.description victorops.default.state_message':
    '{{ len .Alerts }}',
});

const callees = new Map<string, Callee>();

function names(suffix: string, services: string): string {
  return services.replace(/\w+/g, `$&${suffix}`);
}

/** Whether Alertmanager runs this template of its own with a list of alerts, and not all the data. */
export function takesAlerts(name: string): boolean {
  return TAKES_ALERTS.has(name);
}

export function builtInTemplate(name: string): Callee | 'opaque' | undefined {
  if (!BUILT_IN_ALERTMANAGER_TEMPLATES.has(name)) return undefined;
  const outline = OUTLINES.get(name);
  if (outline !== undefined && !callees.has(name)) {
    const { tree } = parseTemplate(tokenize(outline), []);
    const advice = takesAlerts(name)
      ? 'give it a list of alerts, such as .Alerts.Firing'
      : "give it all of the notification's data, which is $";
    if (tree) callees.set(name, { tree, definition: tree, advice });
  }
  return callees.get(name) ?? 'opaque';
}
