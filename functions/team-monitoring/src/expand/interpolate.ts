import { errorAt, type FieldPath, type Finding } from '@crossplane-cortex/formats';
import { Environment } from '@marcbachmann/cel-js';

export interface CelVariables {
  readonly xr: object;
  readonly context: object;
}

const cel = new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true })
  .registerVariable('xr', 'map')
  .registerVariable('context', 'map');

/** A CEL string literal, inside which braces do not count, or else one brace. */
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]/gs;

/**
 * Evaluates each `${…}` in the platform's input; `$${` is a literal. A string that is one
 * expression takes the type of its result. Results are not scanned again, so an XR holds no code.
 */
export function interpolate(
  value: unknown,
  variables: CelVariables,
  path: FieldPath,
  findings: Finding[],
): unknown {
  if (Array.isArray(value)) {
    // Null leaves an entry out, which is how one is made conditional.
    return value
      .map((item, index) => interpolate(item, variables, [...path, index], findings))
      .filter((item) => item !== null);
  }
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        interpolate(item, variables, [...path, key], findings),
      ]),
    );
  }
  if (typeof value !== 'string') return value;
  try {
    return interpolateText(value, variables);
  } catch (error) {
    const [reason] = (error instanceof Error ? error.message : String(error)).split('\n');
    findings.push(errorAt(path, `cannot evaluate the expression: ${reason}`));
    return value;
  }
}

function interpolateText(text: string, variables: CelVariables): unknown {
  let result = '';
  let rest = text;
  for (let opening = /\$?\$\{/.exec(rest); opening; opening = /\$?\$\{/.exec(rest)) {
    result += rest.slice(0, opening.index);
    rest = rest.slice(opening.index + opening[0].length);
    if (opening[0].startsWith('$$')) {
      result += '${';
      continue;
    }
    const end = closingBrace(rest);
    const value = toJson(cel.evaluate(rest.slice(0, end), variables));
    if (text.trim().length === end + 3) return value;
    if (typeof value === 'object')
      throw new Error('only text, a number or a boolean can stand inside other text');
    result += String(value);
    rest = rest.slice(end + 1);
  }
  return result + rest;
}

function closingBrace(text: string): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{') depth++;
    if (token === '}' && depth-- === 0) return index;
  }
  throw new Error('it has no closing }; write $${ for a literal');
}

/** CEL's integers arrive as bigints. */
function toJson(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value ?? null, (_key, each: unknown) => {
      if (each instanceof Map) return Object.fromEntries(each);
      return typeof each === 'bigint' ? Number(each) : each;
    }),
  );
}
