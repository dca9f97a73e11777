import type { Labels } from '../rules/group.ts';

export interface Row {
  readonly labels: Labels;
  readonly value?: number;
}

/** The series that any of the selectors picks in that time. With no selector, all series. */
export interface IndexFilter {
  readonly selectors: readonly string[];
  readonly start: Date;
  readonly end: Date;
}

/**
 * One tenant's series. Each call is one request, and the check makes one at a time. A call that
 * gets no whole answer rejects with a `QueryFailure`. Any other error, such as an abort, ends the check.
 */
export interface SeriesSource {
  /** An instant query. Without a time, at Cortex's present. */
  query(promql: string, time?: Date): Promise<readonly Row[]>;
  labelNames(filter: IndexFilter): Promise<readonly string[]>;
  labelValues(label: string, filter: IndexFilter): Promise<readonly string[]>;
  /** The types that the metadata gives each metric, such as `gauge`. */
  metricTypes(): Promise<ReadonlyMap<string, readonly string[]>>;
}

export type FailureKind =
  /** Cortex turned this query down, as it does at a limit. A smaller one may pass. */
  | 'refused'
  /** It spans more time than the tenant may query. A shorter one may pass. */
  | 'too-long'
  /** It timed out, or Cortex failed on it. Either the query or Cortex may be at fault. */
  | 'failed'
  /** No other query would fare better, as with wrong credentials or a rate limit. */
  | 'unavailable'
  /** It was not sent, since the check had used up its queries. */
  | 'over-budget';

/** Why a question has no answer. The message is fit for a status. */
export class QueryFailure extends Error {
  override readonly name = 'QueryFailure';
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
