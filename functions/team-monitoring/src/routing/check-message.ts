import {
  type CheckOptions,
  checkAlertmanagerConfig,
  escapeVariables,
  type Finding,
  type FindingCode,
  isError,
  receiverTemplateRisks,
  warningAt,
} from '@crossplane-cortex/formats';
import type { MessageSettings } from './message.ts';

/** With these the notification may still arrive. The base may define a template, for example. */
const MAY_WORK = new Set<FindingCode>(['undefined-template', 'template-may-fail', 'helm-escape']);

/**
 * What is wrong with the platform's templates. Cortex would store a broken one, and then fail every
 * notification of every team, so a certain fault is an error. Paths start at `input`.
 */
export function checkMessage(
  message: MessageSettings['message'],
  options: CheckOptions,
): Finding[] {
  return (['title', 'body'] as const).flatMap((field) => {
    const template = message[field];
    if (!template) return [];
    const path = ['input', 'message', field];
    const findings = checkAsReceiverField(template, options).map(
      ({ code, message: text, versions }): Finding => {
        // Without a version, the Cortex may be new enough.
        const mayWork = MAY_WORK.has(code) || (versions && options.cortexMinor === undefined);
        const severity = mayWork ? 'warning' : 'error';
        return { code, severity, path, message: text, ...(versions && { versions }) };
      },
    );
    if (findings.some(isError)) return findings;
    const risks = receiverTemplateRisks(template, options).map((risk) =>
      warningAt('template-may-fail', path, `loses a notification ${risk}`),
    );
    return [...findings, ...risks];
  });
}

function checkAsReceiverField(template: string, options: CheckOptions): Finding[] {
  const slack = { api_url: '$(URL)', text: escapeVariables(template) };
  const config = { route: { receiver: 'a' }, receivers: [{ name: 'a', slack_configs: [slack] }] };
  const source = { variables: [{ name: 'URL' }], scope: { team: 'a' } };
  return checkAlertmanagerConfig(
    { ...source, alertmanagerConfig: JSON.stringify(config) },
    options,
  );
}
