import {
  type CheckOptions,
  checkAlertmanagerConfig,
  escapeVariables,
  type Finding,
} from '@crossplane-cortex/formats';
import type { MessageSettings } from './message.ts';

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
    return checkAsReceiverField(template, options).map(
      ({ code, message: text, versions }): Finding => {
        // The base may define the template, and the Cortex may be new enough.
        const mayWork =
          code === 'undefined-template' || (versions && options.cortexMinor === undefined);
        const severity = mayWork ? 'warning' : 'error';
        const path = ['input', 'message', field];
        return { code, severity, path, message: text, ...(versions && { versions }) };
      },
    );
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
