import {
  type CheckOptions,
  checkAlertmanagerConfig,
  didYouMean,
  escapeVariables,
  type FieldPath,
  type Finding,
  templateTokens,
  warningAt,
} from '@crossplane-cortex/formats';
import type { MessageSettings } from './message.ts';

const LABEL_SETS = ['Labels', 'Annotations', 'GroupLabels', 'CommonLabels', 'CommonAnnotations'];

/** The fields and methods of Alertmanager's data, at any depth. */
const FIELDS = [
  ...LABEL_SETS,
  ...['Receiver', 'Status', 'Alerts', 'ExternalURL', 'Firing', 'Resolved'],
  ...['StartsAt', 'EndsAt', 'GeneratorURL', 'Fingerprint'],
  ...['SortedPairs', 'Remove', 'Names', 'Values', 'Name', 'Value', 'String'],
].map((name) => `.${name}`);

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
        // The base may define the template, and the Cortex may be new enough.
        const mayWork =
          code === 'undefined-template' || (versions && options.cortexMinor === undefined);
        const severity = mayWork ? 'warning' : 'error';
        return { code, severity, path, message: text, ...(versions && { versions }) };
      },
    );
    return findings.length > 0 ? findings : checkSpelling(template, path);
  });
}

/**
 * Inside `range` and `with`, the check above does not know what the dot is. There a name that is
 * close to a field's is most likely a slip, though it could be a label's.
 */
function checkSpelling(template: string, path: FieldPath): Finding[] {
  const tokens = templateTokens(template);
  const suspects = tokens.filter(({ kind, text, spaced }, index) => {
    if (kind !== 'field' || FIELDS.includes(text)) return false;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (!spaced && before?.kind === 'field' && before.text !== '.Alerts') return false;
    // A label's name is seldom capitalised, and its value has no fields.
    return /^\.[A-Z]/.test(text) || (after?.kind === 'field' && !after.spaced);
  });
  return [...new Set(suspects.map(({ text }) => text))].flatMap((name) => {
    const advice = didYouMean(name, FIELDS);
    const message = `notifications may fail: the data has no field ${name}${advice}`;
    return advice ? [warningAt('template-unknown-field', path, message)] : [];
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
