/** From `startMs` until just before `endMs`. Without an end it goes on. */
export interface Span {
  readonly startMs: number;
  readonly endMs?: number | undefined;
}

/** The times at which at least one of some spans is under way. */
export class Spans {
  /** Starts and ends by turns, ascending. */
  readonly #edges: number[] = [];

  constructor(spans: readonly Span[]) {
    const edges = this.#edges;
    for (const { startMs, endMs = Infinity } of spans.toSorted((a, b) => a.startMs - b.startMs)) {
      const lastEnd = edges.at(-1) ?? -Infinity;
      if (startMs > lastEnd) edges.push(startMs, endMs);
      else edges[edges.length - 1] = Math.max(lastEnd, endMs);
    }
  }

  has(ms: number): boolean {
    return this.#edgesUpTo(ms) % 2 === 1;
  }

  /** The first later time at which `has` changes. */
  nextChange(ms: number): number {
    return this.#edges[this.#edgesUpTo(ms)] ?? Infinity;
  }

  #edgesUpTo(ms: number): number {
    let [low, high] = [0, this.#edges.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#edges[middle] ?? Infinity) <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
