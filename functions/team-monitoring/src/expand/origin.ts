import type { FieldPath } from '@crossplane-cortex/formats';

const PLAIN_REFERENCE = /^\s*\$\{\s*xr((?:\.[A-Za-z_]\w*)+)\s*\}\s*$/;

/**
 * Where a path inside the monitoring comes from. `mapping` is the input's `monitoring` before it was
 * evaluated. A plain reference leads into the XR; any other expression is the platform's.
 */
export function originOf(mapping: unknown, path: FieldPath): FieldPath {
  if (mapping === undefined) return ['spec', ...path];
  let node: unknown = mapping;
  for (let depth = 0; ; depth++) {
    const reference = typeof node === 'string' ? PLAIN_REFERENCE.exec(node)?.[1] : undefined;
    if (reference) return [...reference.slice(1).split('.'), ...path.slice(depth)];
    const step = path[depth];
    if (step === undefined || typeof node !== 'object' || node === null)
      return ['input', 'monitoring', ...path];
    node = new Map(Object.entries(node)).get(String(step));
  }
}
