import { type FieldPath, formatPath } from '@crossplane-cortex/formats';

const PLAIN_REFERENCE = /^\s*\$\{\s*xr((?:\.\??[A-Za-z_]\w*)+)\s*\}\s*$/;

/** The input before it was evaluated. */
export interface Written {
  readonly input: unknown;
  /** For each list that lost entries to null, by its path: where the others were written. */
  readonly keptEntries: ReadonlyMap<string, readonly number[]>;
}

/** A path into the evaluated input, with each list index as its author counts it. */
export function asWritten({ keptEntries }: Written, path: FieldPath): FieldPath {
  const written: (string | number)[] = [];
  for (const step of path) {
    const kept = keptEntries.get(formatPath(written));
    written.push(typeof step === 'number' ? (kept?.[step] ?? step) : step);
  }
  return written;
}

export function mappingOf({ input }: Written): unknown {
  return stepInto(input, 'monitoring') ?? undefined;
}

/**
 * Where a path inside the monitoring comes from. A plain reference leads into the XR; any other
 * expression is the platform's.
 */
export function originOf(written: Written, inMonitoring: FieldPath): FieldPath {
  if (mappingOf(written) === undefined) return ['spec', ...inMonitoring];
  const path = asWritten(written, ['input', 'monitoring', ...inMonitoring]);
  let node: unknown = { input: written.input };
  for (const [depth, step] of path.entries()) {
    node = stepInto(node, step);
    const reference = typeof node === 'string' ? PLAIN_REFERENCE.exec(node)?.[1] : undefined;
    if (reference) return [...reference.split(/\.\??/).slice(1), ...path.slice(depth + 1)];
  }
  return path;
}

function stepInto(node: unknown, step: string | number): unknown {
  if (typeof node !== 'object' || node === null) return undefined;
  return new Map(Object.entries(node)).get(String(step));
}
