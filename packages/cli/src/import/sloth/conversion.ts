import {
  errorAt,
  type FieldPath,
  type Finding,
  formatPath,
  type Labels,
} from '@crossplane-cortex/formats';

/** A label or an annotation, and where Sloth's spec has it. */
export interface Written {
  readonly value: string;
  readonly at: FieldPath;
}

/** The maps as one, of which the last wins. */
export function mergeWritten(
  ...levels: readonly (readonly [Labels | undefined, FieldPath])[]
): Map<string, Written> {
  return new Map(
    levels.flatMap(([map = {}, at]) =>
      Object.entries(map).map(([name, value]) => [name, { value, at: [...at, name] }] as const),
    ),
  );
}

/** What is learnt while one SLO is converted. Its findings have paths in Sloth's document. */
export class Conversion {
  readonly findings: Finding[] = [];
  /** By the path in our SLO. */
  readonly #origins = new Map<string, FieldPath>();
  readonly #at: FieldPath;

  constructor(at: FieldPath) {
    this.#at = at;
  }

  lose(at: FieldPath, message: string): void {
    this.findings.push(errorAt('not-imported', at, message));
  }

  trace(ours: FieldPath, sloths: FieldPath): void {
    this.#origins.set(formatPath(ours), sloths);
  }

  /** The field of Sloth's that one of our SLO comes from, given as `formatPath` prints it. */
  originOf(ours: string): FieldPath {
    return this.#origins.get(ours) ?? this.#origins.get(ours.replace(/\[\d+\]$/, '')) ?? this.#at;
  }
}
