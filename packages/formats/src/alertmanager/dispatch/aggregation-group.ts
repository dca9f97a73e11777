import type { AlertHistory } from './history.ts';
import type { NotificationLog } from './notification-log.ts';
import type { MatchedRoute } from './routes.ts';

/** One message to a receiver, however many of its integrations send it. */
export interface SentMessage {
  readonly timeMs: number;
  readonly receiver: string;
  /** As in Alertmanager, a message is `firing` while any alert in it is. */
  readonly status: 'firing' | 'resolved';
  /** The indexes of the firings that it reports as firing, and as resolved. */
  readonly firing: readonly number[];
  readonly resolved: readonly number[];
}

interface Member {
  readonly alert: AlertHistory;
  readonly index: number;
  readonly startMs: number;
  readonly endMs: number;
}

/** The alerts of one route that agree on its `group_by` labels, and the timer that flushes them. */
export class AggregationGroup {
  readonly route: MatchedRoute;
  /** Infinity once no alert is left or to come. */
  nextFlushMs = Infinity;
  /** The firings that have not yet begun, with the earliest last. */
  readonly #coming: Member[];
  #members: Member[] = [];

  constructor(route: MatchedRoute, alerts: readonly AlertHistory[]) {
    this.route = route;
    this.#coming = alerts
      .flatMap((alert) =>
        alert.firings.map(({ index, startMs, endMs = Infinity }) => ({
          alert,
          index,
          startMs,
          endMs,
        })),
      )
      .sort((a, b) => b.startMs - a.startMs || b.index - a.index);
    this.#waitForFirstAlert();
  }

  /** Offers the group's alerts to each log. A muted flush has none, and still drops what has resolved. */
  flush(logs: readonly NotificationLog[]): SentMessage | undefined {
    const timeMs = this.nextFlushMs;
    while (this.#nextStartMs <= timeMs) this.#members.push(...this.#coming.splice(-1));
    const message = logs.length > 0 ? this.#notify(logs, timeMs) : undefined;
    this.#members = this.#members.filter(({ endMs }) => endMs > timeMs);
    if (this.#members.length > 0) this.nextFlushMs += this.route.groupIntervalMs;
    else this.#waitForFirstAlert();
    return message;
  }

  /** After a flush that was not muted, passes over those that would have nothing to send. */
  skipQuietFlushes(logs: readonly NotificationLog[]): void {
    if (this.#members.length === 0) return;
    const { groupIntervalMs, repeatIntervalMs } = this.route;
    const flushedMs = this.nextFlushMs - groupIntervalMs;
    let changeMs = this.#nextStartMs;
    for (const { alert, endMs } of this.#members) {
      changeMs = Math.min(changeMs, endMs);
      for (const spans of alert.inhibited)
        changeMs = Math.min(changeMs, spans.nextChange(flushedMs));
    }
    if (this.#members.some(({ alert }) => !isInhibited(alert, flushedMs))) {
      changeMs = Math.min(changeMs, ...logs.map((log) => log.repeatsAt(repeatIntervalMs)));
    }
    const flushes = Math.max(1, Math.ceil((changeMs - flushedMs) / groupIntervalMs));
    this.nextFlushMs = flushedMs + flushes * groupIntervalMs;
  }

  get #nextStartMs(): number {
    return this.#coming.at(-1)?.startMs ?? Infinity;
  }

  /** Cortex removes an empty group within 30s. Here it goes at once, and the next alert starts anew. */
  #waitForFirstAlert(): void {
    this.nextFlushMs = this.#nextStartMs + this.route.groupWaitMs;
  }

  #notify(logs: readonly NotificationLog[], timeMs: number): SentMessage | undefined {
    const passed = this.#members.filter(({ alert }) => !isInhibited(alert, timeMs));
    if (passed.length === 0) return undefined;
    const open = passed.filter(({ endMs }) => endMs > timeMs);
    const firing = new Set(open.map(({ alert }) => alert));
    // An alert that fires again before the flush is never seen to have resolved.
    const ended = passed.filter(({ alert }) => !firing.has(alert));
    const batch = { firing, resolved: new Set(ended.map(({ alert }) => alert)) };
    const { receiver, repeatIntervalMs } = this.route;
    const sending = logs.filter((log) => log.offer(batch, timeMs, repeatIntervalMs));
    if (sending.length === 0) return undefined;
    return {
      timeMs,
      receiver,
      status: open.length > 0 ? 'firing' : 'resolved',
      firing: open.map(({ index }) => index),
      resolved: sending.some((log) => log.sendsResolved) ? ended.map(({ index }) => index) : [],
    };
  }
}

function isInhibited({ inhibited }: AlertHistory, timeMs: number): boolean {
  return inhibited.some((spans) => spans.has(timeMs));
}
