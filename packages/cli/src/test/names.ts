import { didYouMean, errorAt, type Finding, warningAt } from '@crossplane-cortex/formats';
import type { Test } from './test-file.ts';

const MOST_NAMED = 10;

/**
 * A misspelt alert never fires, so a test that expects silence would pass. `notifications` is
 * undefined if there is no Alertmanager config at all.
 */
export function checkNames(
  { path, alertChecks, notificationChecks }: Test,
  alerts: readonly string[],
  notifications: readonly string[] | undefined,
): Finding[] {
  const unknownAlerts = [...alertChecks, ...notificationChecks]
    .filter(({ alertname }) => !alerts.includes(alertname))
    .map((check) => {
      // promtool lets it pass, and its own files keep their verdict.
      const at = 'isPartial' in check && check.expected.length === 0 ? warningAt : errorAt;
      const message = `rule_files have no such alert${advise(check.alertname, alerts)}`;
      return {
        ...at('unknown-alert', [...check.path, 'alertname'], message),
        rule: check.alertname,
      };
    });
  if (notificationChecks.length === 0) return unknownAlerts;
  if (!notifications) {
    const message =
      'needs routes; add an XR with notifications, an AlertmanagerConfig or an Alertmanager file to rule_files';
    return [...unknownAlerts, errorAt('test-not-run', [...path, 'notification_test'], message)];
  }
  const unknownNotifications = notificationChecks.flatMap((check) =>
    check.expected.flatMap((name, index) => {
      if (notifications.includes(name)) return [];
      const message = `is no notification, and no receiver that sends anything${advise(name, notifications)}`;
      return errorAt('unknown-notification', [...check.path, 'exp_notifications', index], message);
    }),
  );
  return [...unknownAlerts, ...unknownNotifications];
}

function advise(written: string, known: readonly string[]): string {
  const isListed = known.length > 0 && known.length <= MOST_NAMED;
  return didYouMean(written, known) || (isListed ? `; use one of ${known.join(', ')}` : '');
}
