/** The default message, in pieces. They are inline, so that the fragment needs no template file. */

export const TITLE =
  '[{{ .Status | toUpper }}{{ if gt (len .Alerts.Firing) 1 }}:{{ len .Alerts.Firing }}{{ end }}] ' +
  '{{ or .CommonLabels.alertname "Several alerts" }}{{ with .CommonLabels.service }} in {{ . }}{{ end }}' +
  '{{ with .CommonLabels.severity }} ({{ . }}){{ end }}';

/** Chat services refuse long messages, which would lose the notification. */
const MAX_ALERTS = 10;

function body(runbookLink: string): string {
  return (
    `{{ range $index, $alert := .Alerts }}{{ if lt $index ${MAX_ALERTS} }}` +
    '{{ if eq .Status "resolved" }}Resolved: {{ end }}{{ or .Annotations.summary .Labels.alertname }}\n' +
    '{{ with .Annotations.description }}{{ . }}\n{{ end }}' +
    `{{ with .Annotations.runbook_url }}${runbookLink}\n{{ end }}\n` +
    `{{ end }}{{ end }}{{ if gt (len .Alerts) ${MAX_ALERTS} }}{{ len .Alerts }} alerts in all{{ end }}`
  );
}

export const PLAIN_BODY = body('Runbook: {{ . }}');
export const SLACK_BODY = body('<{{ . }}|Runbook>');
export const MARKDOWN_BODY = body('[Runbook]({{ . }})');

/** PagerDuty refuses an event with any other severity than its own four. */
export const PAGERDUTY_SEVERITY =
  '{{ with .CommonLabels.severity }}{{ if match "^(critical|error|warning|info)$" . }}{{ . }}{{ else }}error{{ end }}{{ else }}error{{ end }}';

export const OPSGENIE_PRIORITY =
  '{{ if eq .CommonLabels.severity "critical" }}P1{{ else }}P3{{ end }}';
