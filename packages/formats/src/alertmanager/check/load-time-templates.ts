import { isError } from '../../finding.ts';
import { didYouMean } from '../../suggest.ts';
import { checkTemplate } from '../../template/check.ts';
import { httpUrlProblem } from './addresses.ts';
import type { Context, Scalar } from './value.ts';

/** What Alertmanager's status page shows for a credential. It is accepted as a URL. */
export const REDACTED = '<secret>';

const TEMPLATED_URLS_SINCE = 21;
const RESPONDER_TYPES = ['team', 'teams', 'user', 'escalation', 'schedule'];
const NOT_A_TEMPLATE = "is not a valid template; only Go's own functions are known here";

export function checkWebhookUrl(scalar: Scalar, { report }: Context): string | undefined {
  const { text } = scalar;
  if (text === '' || text === REDACTED) return undefined;
  const urlProblem = httpUrlProblem(text);
  if (!text.includes('{{')) return urlProblem;
  if (!parsesOnLoad(text)) {
    if (urlProblem) return NOT_A_TEMPLATE;
    const availability = { until: TEMPLATED_URLS_SINCE - 1, advice: `this ${NOT_A_TEMPLATE}` };
    report.requires(scalar, 'a literal {{ in this URL', availability);
  } else if (urlProblem) {
    report.requires(scalar, 'a template in this URL', { since: TEMPLATED_URLS_SINCE });
  } else if ((report.options.cortexMinor ?? 0) < TEMPLATED_URLS_SINCE) {
    const release = `Cortex 1.${TEMPLATED_URLS_SINCE} or later`;
    const message = `a template in this URL needs ${release}; earlier ones send it as written`;
    report.add('needs-newer-cortex', 'warning', scalar, message, { since: TEMPLATED_URLS_SINCE });
  }
  return undefined;
}

export function checkResponderType({ text }: Scalar): string | undefined {
  if (text.includes('{{')) return parsesOnLoad(text) ? undefined : NOT_A_TEMPLATE;
  if (RESPONDER_TYPES.includes(text.toLowerCase())) return undefined;
  return `must be one of ${RESPONDER_TYPES.join(', ')}${didYouMean(text, RESPONDER_TYPES)}`;
}

/** These two fields are parsed as the config is read, without Alertmanager's functions. */
function parsesOnLoad(text: string): boolean {
  return !checkTemplate(text, { functions: new Map() }).findings.some(isError);
}
