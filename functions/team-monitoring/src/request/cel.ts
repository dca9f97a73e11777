import { formatCount } from '@crossplane-cortex/formats';
import { Environment, EvaluationError, Optional } from '@marcbachmann/cel-js';
import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { MAX_DEPTH, withSortedKeys } from './json.ts';

/** Gives an expression's result as JSON, or throws. */
export type Evaluate = (expression: string) => unknown;

/** The results of one XR's expressions are too large together. */
export class ResultsTooLarge extends Error {}

/** A result shares its parts with the XR, so a small one can be large once it is written out. */
const MAX_RESULT_CHARACTERS = 8 * 1024 * 1024;
const CHARACTERS_PER_VALUE = 16;

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
};

const cel = new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true })
  .registerVariable('xr', 'map')
  .registerVariable('context', 'map');

// Every number of an XR arrives as a double, so strict CEL would refuse `xr.spec.replicas + 1`.
for (const [operator, apply] of Object.entries(ARITHMETIC)) {
  for (const signature of [`double ${operator} int`, `int ${operator} double`]) {
    cel.registerOperator(`${signature}: double`, (left: unknown, right: unknown) =>
      apply(Number(left), Number(right)),
    );
  }
}

export function createEvaluator(xr: object, context: object): Evaluate {
  // The library would take a plain object's key `constructor` for its type.
  const asCel = (value: object): unknown => withSortedKeys(value, (entries) => new Map(entries));
  const variables = { xr: asCel(xr), context: asCel(context) };
  let spent = 0;
  const charge = (characters: number): void => {
    spent += CHARACTERS_PER_VALUE + characters;
    if (spent <= MAX_RESULT_CHARACTERS) return;
    throw new ResultsTooLarge(
      `the results pass the limit of ${formatCount(MAX_RESULT_CHARACTERS)} characters in all; repeat less of the XR, or split it`,
    );
  };
  return (expression) => toJson(cel.evaluate(expression, variables), 0, charge);
}

/** Whether an expression failed on a key or an index that its data does not have. */
export function isMissingKey(error: unknown): boolean {
  return (
    error instanceof EvaluationError && ['no_such_key', 'index_out_of_bounds'].includes(error.code)
  );
}

function toJson(value: unknown, depth: number, charge: (characters: number) => void): unknown {
  charge(typeof value === 'string' ? value.length : 0);
  if (depth > MAX_DEPTH) throw new Error(`its result is nested deeper than ${MAX_DEPTH} levels`);
  if (value instanceof Optional)
    return value.hasValue() ? toJson(value.value(), depth, charge) : null;
  if (value instanceof UnsignedInt || typeof value === 'bigint') return Number(value.valueOf());
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new Error(`its result is ${value}`);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((item) => toJson(item, depth + 1, charge));
  if (value instanceof Duration || value instanceof Date || ArrayBuffer.isView(value))
    throw new Error('its result has no JSON form; write it as text');
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  for (const [key] of entries) charge(String(key).length);
  return Object.fromEntries(entries.map(([key, item]) => [key, toJson(item, depth + 1, charge)]));
}
