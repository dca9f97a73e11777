import type { RequestRecord } from '@crossplane-cortex/cortex-client';
import { Counter, Histogram, Registry } from 'prom-client';

/** No label may grow with the number of tenants or resources. */
export class Metrics {
  readonly registry = new Registry();

  readonly #requestDuration = new Histogram({
    name: 'provider_cortex_api_request_duration_seconds',
    help: 'How long each request to Cortex took.',
    labelNames: ['operation'],
    registers: [this.registry],
  });

  readonly #requestErrors = new Counter({
    name: 'provider_cortex_api_errors_total',
    help: 'Requests to Cortex that failed.',
    labelNames: ['operation', 'type'],
    registers: [this.registry],
  });

  recordRequest({ operation, durationSeconds, errorKind }: RequestRecord): void {
    this.#requestDuration.observe({ operation }, durationSeconds);
    if (errorKind) this.#requestErrors.inc({ operation, type: errorKind });
  }
}
