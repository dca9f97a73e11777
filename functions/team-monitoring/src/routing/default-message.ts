import { escapeRegex } from '@crossplane-cortex/formats';
import { DECLARED_BY } from '../request/labels.ts';
import { actions, goString, replace, type TextFormat } from './text-format.ts';

// Go cannot measure what a template has printed, so these gather their text in `$out`.

const MAX_ALERTS = 20;
const MAX_TEAM_LENGTH = 100;
/** The share of a body that its links may take. */
const LINKS_SHARE = 0.7;

/** Such as `[FIRING:2] HighLatency in checkout (critical): It is slow, region=eu`. Not escaped. */
export function defaultTitle(teamLabel: string): string {
  const said = `^(alertname|service|severity|sloth_.*|${DECLARED_BY}|${escapeRegex(teamLabel)})$`;
  return actions(
    '$all:=.CommonLabels',
    '$out:=print "[" (toUpper .Status)',
    'if gt (len .Alerts.Firing) 1',
    '$out =print $out ":" (len .Alerts.Firing)',
    'end',
    [
      '$out =print $out "] " (or $all.alertname "Several alerts")',
      optional(' in ', `(or $all.service $all.sloth_service (index $all ${goString(teamLabel)}))`),
      optional('/', '$all.sloth_slo'),
      optional(' (', '$all.severity', ')'),
      optional(': ', '.CommonAnnotations.summary'),
    ].join(' '),
    'range $all.SortedPairs',
    `if not (match ${goString(said)} .Name)`,
    '$out =print $out ", " .Name "=" .Value',
    'end',
    'end',
  );
}

/** Leaves the alerts in `$out`, and the team and the links in `$foot`. Both are escaped. */
export function defaultBody(teamLabel: string, format: TextFormat): string {
  return alertList(teamLabel, format) + footer(teamLabel, format);
}

/** Firing alerts come first. The first says all, and the others leave out what all have in common. */
function alertList(teamLabel: string, { escape: escaping, lineBreak }: TextFormat): string {
  const br = goString(lineBreak);
  const hidden = `^(sloth_(id|service)|${DECLARED_BY}|${escapeRegex(teamLabel)})$`;
  const time = (field: string): string => `(.${field}.UTC.Format "2006-01-02 15:04 MST")`;
  return actions(
    '$out:=""',
    // Go cannot add, so the count is this text's length.
    '$count:=""',
    'range $status:=stringSlice "firing" "resolved"',
    'range $.Alerts',
    `if and (eq .Status $status) (lt (len $count) ${MAX_ALERTS})`,
    '$labels:=.Labels',
    '$notes:=.Annotations',
    '$said:="^(summary|description):"',
    'if $count',
    '$out =print $out "\\n"',
    '$labels =$labels.Remove $.CommonLabels.Names',
    '$notes =$notes.Remove $.CommonAnnotations.Names',
    'else',
    '$said =print $said "|^(runbook|dashboard)_url: https?://"',
    'end',
    '$count =print $count "x"',
    `$out =print $out ${optional('', '$notes.summary', lineBreak)}`,
    '$gap:=""',
    'range $labels.SortedPairs',
    `if not (and (match ${goString(hidden)} .Name) (index $.CommonLabels .Name))`,
    '$out =print $out $gap .Name "=" .Value',
    '$gap =", "',
    'end',
    'end',
    `$out =print $out (and $gap ${br}) "Since " ${time('StartsAt')}`,
    'if eq $status "resolved"',
    `$out =print $out ", resolved " ${time('EndsAt')}`,
    'end',
    `$out =print $out ${br} ${optional('', '$notes.description', lineBreak)}`,
    'range $notes.SortedPairs',
    `$line:=print .Name ": " .Value ${br}`,
    'if not (match $said $line)',
    '$out =print $out $line',
    'end',
    'end',
    'end',
    'end',
    'end',
    `if gt (len .Alerts) ${MAX_ALERTS}`,
    '$out =print $out "…"',
    'end',
    ...(escaping ? [`$out =$out${escaping}`] : []),
  );
}

/** A link that is relative leads nowhere, and one that is cut leads astray. Both are left out. */
function footer(teamLabel: string, format: TextFormat): string {
  const { escape: escaping, endsLink, link, lineBreak, maxBodyLength } = format;
  const br = goString(lineBreak);
  const encoding = [
    `range stringSlice ${[...endsLink].map(goString).join(' ')}`,
    '$url =reReplaceAll (printf "\\\\x%x" .) (printf "%%%X" .) $url',
    'end',
  ];
  return actions(
    `$team:=index .CommonLabels ${goString(teamLabel)}`,
    `$foot:=printf ${goString(`${lineBreak}Team %.${MAX_TEAM_LENGTH}s`)} $team${escaping}`,
    'if gt (len .Alerts) 1',
    '$foot =print $foot ", " (len .Alerts) " alerts"',
    'end',
    `$foot =print $foot ${br}`,
    '$filter:=""',
    'range .CommonLabels.SortedPairs',
    '$filter =printf "%s%s%s=%q" $filter (and $filter ",") .Name .Value',
    'end',
    // Alertmanager's page does not read + as a blank.
    `$filter =urlquery "{" $filter "}"${replace('[+]', '%20')}`,
    'with index (or .Alerts.Firing .Alerts) 0',
    [
      'range $at,$url:=stringSlice .Annotations.runbook_url .Annotations.dashboard_url',
      // Without the team's label, a silence would take other teams' alerts too.
      '(and $team (print $.ExternalURL "/#/silences/new?filter=" $filter))',
      '.GeneratorURL',
    ].join(' '),
    '$name:=index (stringSlice "Runbook" "Dashboard" "Silence" "Query") $at',
    // A YAML block ends in a line break.
    `$url =$url${replace('\\s+$', '')}`,
    ...(endsLink ? encoding : []),
    `$longer:=print $foot (${link})`,
    `if and (match "^https?://" $url) (lt (len $longer) ${Math.round(maxBodyLength * LINKS_SHARE)})`,
    '$foot =$longer',
    'end',
    'end',
    'end',
  );
}

/** An operand that is the value between two texts, or nothing if the value is empty. */
function optional(before: string, value: string, after = ''): string {
  const parts = [before && goString(before), value, after && goString(after)];
  return `(and ${value} (print ${parts.filter(Boolean).join(' ')}))`;
}
