import { CHANNEL_NAMES, honourSkipValidation, type Notification } from '@crossplane-cortex/api';
import {
  checkAlertmanagerConfig,
  errorAt,
  type FieldPath,
  type Finding,
  hasInlineCredentials,
  isError,
  type Labels,
  nestFindings,
} from '@crossplane-cortex/formats';
import type { Request } from '../expand/request.ts';
import { routingOf, WORKDAY } from './config.ts';

const NO_CHANNELS = Object.fromEntries(CHANNEL_NAMES.map((name) => [name, undefined]));

/** Where a finding about the generated config says that it is. The XR's own path replaces that. */
const PLACE_IN_CONFIG = /^[\w.[\]"-]+\.([\w]+(?:\[\d+\])?): /;

/** Renders each piece alone, so that a fault in the result is laid at the right field of the XR. */
export function checkNotifications({ xr, monitoring }: Request, scope: Labels): Finding[] {
  const check = (at: FieldPath, notification: Notification): Finding[] => {
    // A warning about what we generate would repeat for ever, and leave the developer nothing to do.
    const findings = checkAlertmanagerConfig({ ...routingOf([notification]), scope }).filter(
      (each) => notification.raw || isError(each),
    );
    return honourSkipValidation(xr.metadata.annotations, findings).map(({ severity, message }) => ({
      severity,
      path: at,
      message: message.replace(PLACE_IN_CONFIG, '$1: '),
    }));
  };
  return monitoring.notifications.flatMap(({ value: notification, at }) => {
    const { name, sendResolved, workingHours, ...route } = { ...notification, ...NO_CHANNELS };
    const bare = { name, sendResolved };
    const findings = [
      ...check([], { ...bare, ...route }),
      ...CHANNEL_NAMES.flatMap((channel) =>
        notification[channel]
          ? check([channel], { ...bare, [channel]: notification[channel] })
          : [],
      ),
      ...checkRaw(notification),
    ];
    const { start, end } = { ...WORKDAY, ...workingHours };
    if (end <= start) {
      findings.push(
        errorAt(
          ['workingHours', 'end'],
          'must be later than start; for a night shift, give the day and set outside: true',
        ),
      );
    } else if (workingHours) {
      findings.push(...check(['workingHours'], { ...bare, workingHours }));
    }
    return nestFindings(at, findings);
  });
}

function checkRaw({ name, sendResolved, raw }: Notification): Finding[] {
  if (!raw) return [];
  if (
    !Object.values(raw.receiver).some((configs) => Array.isArray(configs) && configs.length > 0)
  ) {
    return [errorAt(['raw', 'receiver'], 'notifies nobody; add a list such as discord_configs')];
  }
  const { alertmanagerConfig, variables } = routingOf([{ name, sendResolved, raw }]);
  if (!hasInlineCredentials(alertmanagerConfig, variables)) return [];
  return [
    errorAt(
      ['raw', 'receiver'],
      'holds a credential; write $(NAME) instead, and name its Secret in variables',
    ),
  ];
}
