import { type FieldPath, resolveScalar, type YamlScalar } from '@crossplane-cortex/formats';
import { kubernetesScalar } from '../../input/scalars.ts';

/** Enough to tell any two 32-bit floats apart. */
const MAX_DIGITS = 9;

/** Sloth makes text of an unquoted number in a label or an annotation. Routes match its spelling. */
export function slothScalar(scalar: YamlScalar, path: FieldPath): string | number | boolean {
  if (path.at(-2) === 'labels' || path.at(-2) === 'annotations') {
    const value = resolveScalar(scalar);
    if (typeof value === 'bigint') return String(value);
    if (typeof value === 'number') return floatText(Math.fround(value));
  }
  return kubernetesScalar(scalar);
}

/** As Go prints a float32: with the fewest digits that give it back. */
function floatText(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  if (Object.is(value, -0)) return '-0';
  const rounded = Array.from({ length: MAX_DIGITS }, (_, index) =>
    Number(value.toPrecision(index + 1)),
  );
  const shortest = rounded.find((each) => Math.fround(each) === value) ?? value;
  const size = Math.abs(shortest);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(shortest);
  return shortest.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
}
