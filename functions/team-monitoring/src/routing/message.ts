import type { FunctionInput } from '@crossplane-cortex/api';
import { escapeVariables } from '@crossplane-cortex/formats';
import { defaultBody, defaultTitle } from './default-message.ts';
import { callsTemplates, escapeValues, gather } from './platform-message.ts';
import { actions, replace, type TextFormat } from './text-format.ts';

// The templates are inline. With a template file, Cortex on its default storage path would reload
// the tenant's Alertmanager at every other poll.

/** What the platform has to say in every message. */
export interface MessageSettings {
  /** The name of the label that holds the team. */
  readonly teamLabel: string;
  readonly message: FunctionInput['message'];
}

/** Escaped for Slack, this is still within the 1,024 characters that it takes. */
const MAX_TITLE_LENGTH = 200;
/** Before its blanks are trimmed and its lines joined. */
const MAX_UNTIDY_TITLE_LENGTH = 10_000;

/** Alertmanager never folds a header, and a mail server may refuse a line of over 998 bytes. */
const MAX_SUBJECT_BYTES = 250;
const MAX_BYTES_PER_CHARACTER = 4;

export function titleTemplate(settings: MessageSettings, format: TextFormat): string {
  return oneLine(settings, format.escape, []);
}

export function subjectTemplate(settings: MessageSettings): string {
  const safeLength = Math.floor(MAX_SUBJECT_BYTES / MAX_BYTES_PER_CHARACTER) - 1;
  return oneLine(settings, '', [
    `if gt (len $out) ${MAX_SUBJECT_BYTES}`,
    `$out =$out${cutTo(safeLength)}`,
    'end',
  ]);
}

function oneLine(
  { teamLabel, message }: MessageSettings,
  escaping: string,
  then: string[],
): string {
  const tidy = [`$out =$out${replace('[[:cntrl:]]+', ' ')}${cutTo(MAX_TITLE_LENGTH)}`, ...then];
  const title = message.title;
  if (!title) return defaultTitle(teamLabel) + actions(...tidy, `$out${escaping}`);
  if (callsTemplates(title)) return escapeVariables(escapeValues(title, escaping));
  // PagerDuty and Opsgenie refuse a blank title.
  const orName = [
    'if not (match "\\\\S" $out)',
    `$out =or .CommonLabels.alertname "Several alerts"${escaping}`,
    'end',
  ];
  const trimmed = `$out =$out${replace('^\\s+|\\s+$', '')}`;
  return (
    escapeVariables(gather(title, escaping, MAX_UNTIDY_TITLE_LENGTH)) +
    actions(...orName, trimmed, ...tidy, '$out')
  );
}

export function bodyTemplate({ teamLabel, message }: MessageSettings, format: TextFormat): string {
  const body = message.body;
  if (body && callsTemplates(body)) return escapeVariables(escapeValues(body, format.escape));
  const gathered = body
    ? escapeVariables(gather(body, format.escape, format.maxBodyLength)) + actions('$foot:=""')
    : defaultBody(teamLabel, format);
  const fitted = actions(
    // The footer is counted first, so that it is the text before it that gives way.
    `$kept:=slice (printf "%.${format.maxBodyLength}s" (print $foot $out)) (len $foot)`,
    '$kept',
    'if ne $kept $out',
    '"…"',
    'end',
    '$foot',
  );
  return gathered + fitted;
}

function cutTo(length: number): string {
  return replace(`^(.{${length}}).+`, '$1…');
}

/**
 * Cortex 1.21 reads each of PagerDuty's details as YAML. Unless that fails or gives a string, it
 * sends what it read, and runs the strings in that as templates. No YAML starts with a tab.
 */
export function pagerdutyDetails(body: string): Record<string, string> {
  // By default `firing` and `resolved` hold the alerts as JSON, and so are read in that way.
  return { message: actions('"\\t"') + body, firing: '', resolved: '' };
}

/** A `groupBy` without `severity` mixes severities, and a critical alert must stay urgent there. */
function ifAnyIsCritical(then: string, otherwise: string): string {
  return actions(
    `$out:=${otherwise}`,
    'range .Alerts.Firing',
    'if eq .Labels.severity "critical"',
    `$out =${then}`,
    'end',
    'end',
    '$out',
  );
}

/** PagerDuty refuses an event with any other severity than its own four. */
export const PAGERDUTY_SEVERITY =
  actions('$all:=.CommonLabels.severity') +
  ifAnyIsCritical('"critical"', 'or (and (match "^(critical|warning|info)$" $all) $all) "error"');

export const OPSGENIE_PRIORITY = ifAnyIsCritical('"P1"', '"P3"');

/** The default adds the receiver's name, and may pass the 100 characters that Opsgenie takes. */
export const OPSGENIE_SOURCE = '{{ printf "%.100s" .ExternalURL }}';
