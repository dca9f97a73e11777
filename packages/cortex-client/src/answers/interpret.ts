import { CortexError, type CortexErrorKind } from '../contract/errors.ts';
import type { Operation } from '../contract/operation.ts';
import type { HttpAnswer, HttpRequest } from '../http/transport.ts';
import { parseRetryAfter } from '../retry/policy.ts';
import { RATE_LIMITED } from '../retry/throttle.ts';
import {
  BUCKET_DENIED,
  exceededLimit,
  LOCAL_STORE,
  NAME_TOO_LONG,
  NO_REASON,
  NOT_FOUND,
} from './error-bodies.ts';
import { errorText, quoteReason, withoutVolatileParts } from './quotation.ts';

/** One request, and how to read its answers. */
export interface Call<Result> extends HttpRequest {
  operation: Operation;
  successStatus: number;
  /** Throws if the body is not what Cortex sends. */
  read(answer: HttpAnswer): Result | Promise<Result>;
  /** The 404 that means "no such thing", and the result that it gives. */
  absent?: { body: RegExp; result: () => Result };
  /** Any other error answer that is a result, and no failure. */
  expected?: { matches(answer: HttpAnswer): boolean; result: () => Result };
  /** Answers may quote the Alertmanager config, so no message quotes them. */
  confidential?: boolean;
  /** It reads series. So it writes nothing, whatever its method, and Cortex may refuse it. */
  isQuery?: boolean;
}

const NOT_CORTEX = 'check the URL, and whether a gateway or a login page answers in its place';

export async function interpret<Result>(
  call: Call<Result>,
  answer: HttpAnswer,
  secrets: readonly string[],
): Promise<Result> {
  if (answer.status === 404 && call.absent?.body.test(answer.body.trim())) {
    return call.absent.result();
  }
  if (call.expected?.matches(answer)) return call.expected.result();
  if (answer.status >= 300) throw failure(call, answer, secrets);
  const invalid = (problem: string): CortexError =>
    new CortexError(`${call.api.href} answered with ${problem}`, {
      kind: 'InvalidResponse',
      operation: call.operation,
      status: answer.status,
    });
  if (answer.contentType.includes('html')) throw invalid(`an HTML page; ${NOT_CORTEX}`);
  if (answer.status !== call.successStatus) {
    throw invalid(`HTTP ${answer.status} where Cortex gives ${call.successStatus}; ${NOT_CORTEX}`);
  }
  if (answer.truncated) throw invalid('a body larger than maxResponseBytes');
  try {
    return await call.read(answer);
  } catch {
    // The parser's own error quotes the body.
    throw invalid(`a body that cannot be read as Cortex's answer to ${call.operation}`);
  }
}

/** The filesystem store cannot hold a group of this name, so it has none. */
export function isNameTooLong(answer: HttpAnswer): boolean {
  return answer.status >= 400 && NAME_TOO_LONG.test(errorText(answer) ?? '');
}

function isBucketDenied({ status, body }: HttpAnswer): boolean {
  return status === 403 && BUCKET_DENIED.test(body.trim());
}

/** The tenant has no config, or Cortex has not loaded it yet. */
function hasNoAlertmanager({ status, body }: HttpAnswer): boolean {
  return status === 404 && NOT_FOUND.alertmanager.test(body.trim());
}

function failure(call: Call<unknown>, answer: HttpAnswer, secrets: readonly string[]): CortexError {
  const { status } = answer;
  const kind = kindOf(call, answer);
  const quotation = call.confidential ? undefined : quoteReason(answer, secrets);
  const retryable = status === 429 || status === 503;
  return new CortexError(describe(kind, call, answer, quotation), {
    kind,
    status,
    operation: call.operation,
    failure: kind === 'Unreachable' ? 'Timeout' : undefined,
    retryAfterMs: retryable ? parseRetryAfter(answer.retryAfter, Date.now()) : undefined,
    limit: kind === 'Refused' ? exceededLimit(errorText(answer) ?? '') : undefined,
    detail: answer.body.trim(),
  });
}

function kindOf(
  { method, operation, isQuery }: Call<unknown>,
  answer: HttpAnswer,
): CortexErrorKind {
  const { status } = answer;
  if (operation === 'postAlerts' && hasNoAlertmanager(answer)) return 'Refused';
  if (status < 400 || status === 404 || status === 405) return 'WrongUrl';
  if (isBucketDenied(answer)) return 'ServerError';
  if (operation === 'setRuleGroup' && isNameTooLong(answer)) return 'Refused';
  if (status === 401 || status === 403 || status === 407) return 'Unauthorized';
  if (status === 408) return 'Unreachable';
  if (status === 429) return 'RateLimited';
  if (LOCAL_STORE.test(errorText(answer) ?? '')) return 'ReadOnlyBackend';
  if (status >= 500) return 'ServerError';
  if (isQuery) return [400, 413, 414, 422].includes(status) ? 'Refused' : 'InvalidResponse';
  if (method !== 'GET') return [400, 413, 422].includes(status) ? 'Refused' : 'InvalidResponse';
  // The ruler reports a failure of its storage as 400.
  return status === 400 ? 'ServerError' : 'InvalidResponse';
}

function describe(
  kind: CortexErrorKind,
  call: Call<unknown>,
  answer: HttpAnswer,
  quotation: string | undefined,
): string {
  const where = `${call.api.href} (HTTP ${answer.status})`;
  const reason = quotation ? `: ${withoutVolatileParts(quotation)}` : '';
  switch (kind) {
    case 'WrongUrl':
      return answer.status < 400
        ? `${where} answered with a redirect, which is never followed; use the final URL, and check for a login page or a gateway that rewrites paths`
        : `API not found here: ${where}; check the endpoint, the path prefix and that ${whatServes(call)}`;
    case 'Unauthorized':
      return `${where} denied access; check the credentials and the tenant ID${reason}`;
    case 'RateLimited':
      return `${RATE_LIMITED} (HTTP ${answer.status})`;
    case 'ReadOnlyBackend':
      return 'Cortex runs with ruler_storage.backend local, which is read-only; use filesystem or an object store';
    case 'Refused':
      if (call.isQuery) return `Cortex refused the query (HTTP ${answer.status})${reason}`;
      if (call.operation === 'postAlerts') return describeRefusedAlerts(answer);
      return describeRefusal(call, answer, quotation);
    default:
      return isBucketDenied(answer)
        ? `${where} failed: Cortex is denied access to its own bucket; check alertmanager_storage, the bucket's policy and its encryption key`
        : `${where} failed${reason}`;
  }
}

function whatServes({ isQuery, confidential }: Call<unknown>): string {
  if (isQuery) return 'it leads to a querier or query-frontend, and not only to the ruler';
  return `${confidential ? 'alertmanager' : 'ruler'}.enable_api is on in Cortex`;
}

function describeRefusedAlerts(answer: HttpAnswer): string {
  const advice = hasNoAlertmanager(answer)
    ? "it has not loaded a config for this tenant; store one, and wait for Alertmanager's next poll"
    : 'check their labels, times and size';
  return `Cortex refused the alerts (HTTP ${answer.status}): ${advice}`;
}

function describeRefusal(
  call: Call<unknown>,
  answer: HttpAnswer,
  quotation: string | undefined,
): string {
  const subject = call.confidential ? 'Alertmanager config' : 'rule group';
  const action = call.method === 'DELETE' ? 'to delete ' : '';
  const refused = `Cortex refused ${action}the ${subject} (HTTP ${answer.status})`;
  if (answer.status === 413) return `${refused}: it is too large for Cortex or its gateway`;
  if (isNameTooLong(answer)) {
    return `${refused}: its filesystem store takes a namespace and a group name of at most 189 bytes each; use a shorter one`;
  }
  if (!NO_REASON.test(answer.body)) {
    return quotation ? `${refused}: ${quotation}` : `${refused}; its reason is in Cortex's log`;
  }
  return call.operation === 'setRuleGroup'
    ? `${refused} and gave no reason, which it does for invalid PromQL; check each expr`
    : `${refused} and gave no reason`;
}
