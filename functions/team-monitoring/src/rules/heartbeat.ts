import type { Heartbeat } from '@crossplane-cortex/api';
import { errorAt, type Finding, formatDuration, parseDuration } from '@crossplane-cortex/formats';
import { HEARTBEAT_MARK } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import type { PlannedGroup } from './planned.ts';

const GROUP_NAME = 'heartbeat';
const ALERT_NAME = 'Heartbeat';
const MARK = { [HEARTBEAT_MARK]: 'true' };
const DEFAULT_INTERVAL_MS = 60_000;
const MIN_INTERVAL_MS = 1000;

/** The mark tells it from an alert that a team happens to call Heartbeat. */
export const HEARTBEAT_LABELS = { alertname: ALERT_NAME, ...MARK };

export function heartbeatIntervalMs({ interval }: Heartbeat): number {
  return parseDuration(interval ?? '') ?? DEFAULT_INTERVAL_MS;
}

/** The group with the alert that always fires, if the XR has a heartbeat. */
export function heartbeatGroups(
  { monitoring: { heartbeat, ruleGroups }, input }: Request,
  findings: Finding[],
): PlannedGroup[] {
  if (!heartbeat) return [];
  const intervalMs = heartbeatIntervalMs(heartbeat);
  if (intervalMs < MIN_INTERVAL_MS)
    findings.push(errorAt('invalid-duration', ['heartbeat', 'interval'], 'must be at least 1s'));
  for (const { at } of ruleGroups.filter(({ value }) => value.name === GROUP_NAME)) {
    const message = 'is the name of the group made for heartbeat; choose another';
    findings.push(errorAt('duplicate-group', [...at, 'name'], message));
  }
  // An alert outlives its ruler by four evaluations, so a long interval would hide an outage.
  const evaluationMs = Math.max(
    Math.min(intervalMs, DEFAULT_INTERVAL_MS),
    parseDuration(input.policy.minInterval ?? '0') ?? 0,
  );
  const rule = {
    alert: ALERT_NAME,
    expr: 'vector(1)',
    labels: MARK,
    annotations: { summary: 'Always fires, to show that rules run and notifications are sent.' },
  };
  const group = { name: GROUP_NAME, interval: formatDuration(evaluationMs), rules: [rule] };
  return [{ group, at: ['heartbeat'], isVerbatim: false }];
}

/** It is no alert of the team's, so neither notifications nor the policy on alerts apply to it. */
export function isHeartbeatGroup({ at }: PlannedGroup): boolean {
  return at[0] === 'heartbeat';
}
