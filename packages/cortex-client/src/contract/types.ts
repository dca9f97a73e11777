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

/** An alert that the ruler holds. It sends Alertmanager only those that fire. */
export interface RuleAlert {
  /** Where its rule is. The rule's name is the label `alertname`. */
  namespace: string;
  group: string;
  state: 'pending' | 'firing';
  /** When it became pending. It fires once the rule's `for` has passed. */
  activeAt: Date;
  labels: Record<string, string>;
  annotations: Record<string, string>;
  /** What the rule's query last gave. */
  value: number;
}

/** An alert for Alertmanager. Its labels are its identity, so posting them again updates it. */
export interface PostableAlert {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  startsAt: Date;
  /** It is resolved from this time on, by Alertmanager's clock. */
  endsAt: Date;
}

/**
 * An alert that fires in Alertmanager. There is no `mutedBy`: a time interval mutes a route and not
 * an alert, and Alertmanager leaves that field empty here. Read the config's time intervals instead.
 */
export interface Alert extends PostableAlert {
  fingerprint: string;
  /** When Alertmanager last received it, by its own clock. */
  updatedAt: Date;
  /** One for each route that takes it, whether or not anything is sent. */
  receivers: string[];
  /**
   * The IDs of silences. Cortex sets this only when it flushes the alert's group. So it is empty
   * during `group_wait`, lags by up to `group_interval`, and is not set while the alert is inhibited
   * or muted. For the present, match `getSilences` against the labels.
   */
  silencedBy: string[];
  /** The fingerprints of alerts. Like `silencedBy`, it is as of the group's last flush. */
  inhibitedBy: string[];
}

export interface SilenceMatcher {
  name: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

export interface Silence {
  id: string;
  state: 'pending' | 'active' | 'expired';
  matchers: SilenceMatcher[];
  startsAt: Date;
  endsAt: Date;
  createdBy: string;
  comment: string;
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

/** A query is evaluated at `start`, and then at each step up to `end`. */
export interface QueryRange {
  start: Date;
  end: Date;
  stepSeconds: number;
}

/** A series at one step. A native histogram has no `value`. */
export interface Point {
  timeMs: number;
  value?: number;
}

/** One series of a range query. */
export interface RangeSeries {
  labels: Record<string, string>;
  /** Oldest first. A step at which the query did not give this series has no point. */
  points: Point[];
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
