import {
  CHANNEL_NAMES,
  honourSkipValidation,
  MAX_VARIABLES,
  type Notification,
} from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkAlertmanagerConfig,
  errorAt,
  type FieldPath,
  type Finding,
  type FindingCode,
  hasInlineCredentials,
  isError,
  type Labels,
  nestFindings,
  YamlError,
} from '@crossplane-cortex/formats';
import type { Request } from '../request/monitoring.ts';
import { renderRouting, WORKDAY } from './config.ts';

/** The fields that can be at fault in ways that their schema does not see. */
const CHECKED_FIELDS = [
  'name',
  'severities',
  'services',
  'groupBy',
  'groupWait',
  'groupInterval',
  'repeatInterval',
  'workingHours',
  ...CHANNEL_NAMES,
] as const;

/** The least that can be rendered. Each field is checked by adding it to this. */
const MINIMAL: Notification = { name: 'piece', sendResolved: true };

export function checkNotifications(
  { xr, monitoring, checkOptions }: Request,
  scope: Labels,
): Finding[] {
  const findings = monitoring.notifications.flatMap(({ value: notification, at }) =>
    nestFindings(at, [
      ...honourSkipValidation(
        xr.metadata.annotations,
        checkFields(notification, scope, checkOptions),
      ),
      ...checkHours(notification),
      ...checkRaw(notification),
    ]),
  );
  const { variables } = renderRouting(monitoring.notifications.map(({ value }) => value));
  if (variables.length <= MAX_VARIABLES) return findings;
  const message = `refer to Secrets ${variables.length} times, and may ${MAX_VARIABLES} times; remove some`;
  return [...findings, errorAt('limit-exceeded', ['notifications'], message)];
}

/** Renders each field alone, so that a fault in the generated config can be traced to that field. */
function checkFields(notification: Notification, scope: Labels, options: CheckOptions): Finding[] {
  return CHECKED_FIELDS.flatMap((field) => {
    if (notification[field] === undefined) return [];
    if (field === 'workingHours' && checkHours(notification).length > 0) {
      // `checkHours` reports bad hours. Use valid ones here, so that the time zone is still checked.
      const workingHours = { timeZone: '', ...notification.workingHours, ...WORKDAY };
      return checkFields({ ...MINIMAL, workingHours }, scope, options);
    }
    const routing = renderRouting([{ ...MINIMAL, [field]: notification[field] }]);
    // A warning about what we generate would repeat for ever, and leave the developer nothing to do.
    return checkAlertmanagerConfig({ ...routing, scope }, options)
      .filter((finding) => field === 'raw' || isError(finding))
      .map(({ position: _inConfig, target: _ofConfig, innerPath = [], ...finding }) => ({
        ...finding,
        // The hours and days are checked elsewhere, so only the time zone can be at fault.
        path: field === 'workingHours' ? [field, 'timeZone'] : [field],
        // A Cortex that is too old lacks the whole channel, so no generated field is to blame.
        innerPath: finding.versions && field !== 'raw' ? [] : lastField(innerPath),
      }));
  });
}

/**
 * The end of a path in the generated config, such as `url` or `group_by[0]`. The start means nothing
 * to the XR's author. A key such as a header's name does not explain itself, so its path stays whole.
 */
function lastField(innerPath: FieldPath): FieldPath {
  const start = innerPath.findLastIndex((step) => typeof step === 'string');
  return /^\w+$/.test(`${innerPath[start]}`) ? innerPath.slice(start) : innerPath;
}

function checkHours({ workingHours }: Notification): Finding[] {
  const { start, end } = { ...WORKDAY, ...workingHours };
  if (end > start) return [];
  const fix = 'for a night shift, give the day and set outside: true';
  return [
    errorAt('invalid-time-interval', ['workingHours', 'end'], `must be later than start; ${fix}`),
  ];
}

function checkRaw({ raw }: Notification): Finding[] {
  if (!raw) return [];
  const fault = (code: FindingCode, message: string): Finding[] => [
    errorAt(code, ['raw', 'receiver'], message),
  ];
  if (!Object.values(raw.receiver).some((configs) => Array.isArray(configs) && configs.length > 0))
    return fault('empty-value', 'notifies nobody; add a list such as discord_configs');
  const { alertmanagerConfig, variables } = renderRouting([{ ...MINIMAL, raw }]);
  try {
    if (!hasInlineCredentials(alertmanagerConfig, variables)) return [];
  } catch (error) {
    // Too large or too deep to read, which `checkFields` reports.
    if (error instanceof YamlError) return [];
    throw error;
  }
  return fault(
    'inline-credential',
    'holds a credential; write $(NAME) instead, and name its Secret in variables',
  );
}
