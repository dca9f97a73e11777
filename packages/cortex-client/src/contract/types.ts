import type { CortexErrorKind } from './errors.ts';
import type { Operation } from './operation.ts';

export interface Rule {
  record?: string;
  alert?: string;
  expr: string;
  for?: string;
  keep_firing_for?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

export interface RuleGroup {
  name: string;
  interval?: string;
  query_offset?: string;
  limit?: number;
  labels?: Record<string, string>;
  rules: readonly Rule[];
}

export interface RuleHealth {
  name: string;
  type: 'alerting' | 'recording';
  health: 'ok' | 'err' | 'unknown';
  /** Empty unless the last evaluation failed. */
  lastError: string;
  /** The rule as loaded. The ruler reprints the expression, and gives durations in seconds. */
  query?: string;
  duration?: number;
  keepFiringFor?: number;
  labels?: Record<string, string> | null;
  annotations?: Record<string, string> | null;
}

export interface RuleGroupHealth {
  namespace: string;
  name: string;
  rules: RuleHealth[];
}

export interface AlertmanagerDocument {
  config: string;
  templateFiles: Record<string, string>;
}

export interface BuildInfo {
  version: string;
}

/** One series of an instant vector. A native histogram has no `value`. */
export interface Sample {
  labels: Record<string, string>;
  value?: number;
}

export interface QueryAnswer<Data> {
  data: Data;
  /** Cortex's own. With one, `data` may be only a part of the answer. */
  warnings: string[];
}

/** The series that any of the selectors picks in that time. With no selector, all series. */
export interface SeriesFilter {
  selectors?: readonly string[];
  start: Date;
  end: Date;
}

export interface CallOptions {
  /** Ends the call, waits and retries included. The call rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** Lists the tenant's groups by namespace. Items are shared between lists, so do not change them. */
export type RuleGroupLister<Item> = (options?: CallOptions) => Promise<Map<string, Item[]>>;

/** One HTTP attempt. One that the caller aborts has neither a status nor an error kind. */
export interface RequestRecord {
  operation: Operation;
  durationSeconds: number;
  status?: number;
  errorKind?: CortexErrorKind;
}
