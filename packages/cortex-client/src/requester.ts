import { type Call, interpret } from './answers.ts';
import { CortexError } from './errors.ts';
import { ConnectionError } from './network-failure.ts';
import type { CortexClientOptions, Settings } from './options.ts';
import { secretsOf } from './redaction.ts';
import { backoffMs, isTransient } from './retry.ts';
import { sleep, Throttle } from './throttle.ts';
import { Transport } from './transport.ts';
import type { RequestRecord } from './types.ts';

/** Carries a call through its attempts: throttling, retrying and reporting each one. */
export class Requester {
  readonly #transport: Transport;
  readonly #throttle: Throttle;
  readonly #retry: Settings['retry'];
  readonly #secrets: readonly string[];
  readonly #observers: Pick<CortexClientOptions, 'logger' | 'onRequest'>;

  constructor(apis: URL[], settings: Settings, options: CortexClientOptions) {
    this.#transport = new Transport(apis, settings, options);
    this.#throttle = new Throttle(settings);
    this.#retry = settings.retry;
    this.#secrets = secretsOf(options);
    this.#observers = { logger: options.logger, onRequest: options.onRequest };
  }

  async perform<Result>(call: Call<Result>, signal: AbortSignal | undefined): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      await this.#throttle.admit(call.operation, signal);
      try {
        return await this.#attempt(call, signal);
      } catch (error) {
        if (!(error instanceof CortexError) || !isTransient(error)) throw error;
        if (error.retryAfterMs !== undefined) {
          this.#throttle.pause(error.retryAfterMs, error.status);
          if (error.kind !== 'RateLimited')
            this.#throttle.failIfPaused(call.operation, error.detail);
          if (error.retryAfterMs > this.#retry.maxBackoffMs) throw error;
        }
        if (attempt >= this.#retry.maxAttempts) throw error;
        await sleep(backoffMs(attempt, this.#retry), signal);
      }
    }
  }

  destroy(): Promise<void> {
    return this.#transport.destroy();
  }

  async #attempt<Result>(call: Call<Result>, signal: AbortSignal | undefined): Promise<Result> {
    const started = performance.now();
    const outcome: Pick<RequestRecord, 'status' | 'errorKind'> = {};
    try {
      const answer = await this.#transport.send(call, signal);
      outcome.status = answer.status;
      return await interpret(call, answer, this.#secrets);
    } catch (caught) {
      const error = caught instanceof ConnectionError ? unreachable(call, caught) : caught;
      if (error instanceof CortexError) outcome.errorKind = error.kind;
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
