import { type Call, interpret } from './answers/interpret.ts';
import { secretsOf } from './answers/redaction.ts';
import { CortexError } from './contract/errors.ts';
import type { RequestRecord } from './contract/types.ts';
import { ConnectionError } from './http/network-failure.ts';
import { Transport } from './http/transport.ts';
import type { CortexClientOptions, ParsedOptions } from './options/schema.ts';
import { backoffMs, isOverload, isTransient } from './retry/policy.ts';
import { sleep, Throttle } from './retry/throttle.ts';
import { WriteAttempts } from './write-attempts.ts';

/**
 * Takes a call through its attempts.
 *
 * - Every attempt waits for the throttle first, and is reported once to `onRequest` and the logger.
 * - Every attempt of a write asks `beforeWrite` last, when it has its connection.
 * - Only transient failures are retried, up to `retry.maxAttempts`. The last failure is thrown.
 * - A `Retry-After` in one call's answer holds back every call of this requester.
 * - A query that meets an overload is not retried, and holds back nothing: writes matter more.
 */
export class Requester {
  readonly #transport: Transport;
  readonly #throttle: Throttle;
  readonly #retry: ParsedOptions['retry'];
  readonly #secrets: readonly string[];
  readonly #beforeWrite: CortexClientOptions['beforeWrite'];
  readonly #observers: Pick<CortexClientOptions, 'logger' | 'onRequest'>;

  constructor(apis: URL[], parsed: ParsedOptions, options: CortexClientOptions) {
    this.#transport = new Transport(apis, parsed, options);
    this.#throttle = new Throttle(parsed);
    this.#retry = parsed.retry;
    this.#secrets = secretsOf(options);
    this.#beforeWrite = options.beforeWrite;
    this.#observers = { logger: options.logger, onRequest: options.onRequest };
  }

  async perform<Result>(call: Call<Result>, signal: AbortSignal | undefined): Promise<Result> {
    if (call.method === 'GET' || call.isQuery) return this.#retrying(call, signal);
    const write = new WriteAttempts(this.#beforeWrite);
    return this.#retrying(call, signal, write).catch((error) => {
      throw write.finalError(error);
    });
  }

  destroy(): Promise<void> {
    return this.#transport.destroy();
  }

  async #retrying<Result>(
    call: Call<Result>,
    signal: AbortSignal | undefined,
    write?: WriteAttempts,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      await this.#throttle.admit(call.operation, signal);
      try {
        return await this.#attempt(call, signal, write);
      } catch (error) {
        if (!(error instanceof CortexError) || !isTransient(error)) throw error;
        if (call.isQuery && isOverload(error)) throw error;
        if (error.retryAfterMs !== undefined) {
          this.#throttle.pause(error.retryAfterMs, error.status);
          // A 503 that asks for a long pause is reported as RateLimited, like the calls after it.
          if (error.kind !== 'RateLimited') {
            this.#throttle.failIfPaused(call.operation, error.detail);
          }
          if (error.retryAfterMs > this.#retry.maxBackoffMs) throw error;
        }
        if (attempt >= this.#retry.maxAttempts) throw error;
        await sleep(backoffMs(attempt, this.#retry), signal);
      }
    }
  }

  async #attempt<Result>(
    call: Call<Result>,
    signal: AbortSignal | undefined,
    write: WriteAttempts | undefined,
  ): Promise<Result> {
    const started = performance.now();
    const outcome: Pick<RequestRecord, 'status' | 'errorKind'> = {};
    try {
      const answer = await this.#transport.send(call, signal, write?.onSend);
      outcome.status = answer.status;
      return await interpret(call, answer, this.#secrets);
    } catch (caught) {
      write?.throwIfVetoed();
      const error = caught instanceof ConnectionError ? unreachable(call, caught) : caught;
      if (error instanceof CortexError) {
        outcome.errorKind = error.kind;
        write?.noteFailure(error);
      }
      throw error;
    } finally {
      const durationSeconds = (performance.now() - started) / 1000;
      this.#report(call, { operation: call.operation, durationSeconds, ...outcome });
    }
  }

  #report({ method, api, suffix = '' }: Call<unknown>, record: RequestRecord): void {
    try {
      this.#observers.onRequest?.(record);
      this.#observers.logger?.debug(
        { ...record, method, url: api.href + suffix },
        'Cortex request',
      );
    } catch {
      // A broken observer must not make a write that succeeded look failed.
    }
  }
}

function unreachable({ api, operation }: Call<unknown>, error: ConnectionError): CortexError {
  return new CortexError(`cannot reach ${api.origin}: ${error.message}`, {
    kind: 'Unreachable',
    failure: error.failure,
    operation,
  });
}
