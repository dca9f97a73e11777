import { type Parameter, type Signature, TYPES, type Type } from './types.ts';
import { infoOf, maySpellNumber, type Value } from './value.ts';

const NUMBERS = new Set<Type>(['int', 'float', 'sampleValue', 'duration', 'text']);
const MAY_BE_NIL = new Set<Parameter>(['texts', 'list', 'samples']);

/** How to get what a function takes from what it is given. */
const CONVERSIONS = new Map([
  ['samples sample', 'put first before it, as in query "up" | first | value'],
  ['samples number', 'put first | value before it'],
  ['sample number', 'put value before it'],
  ['sampleValue sample', 'use the value as it is'],
  ['labelSet texts', 'use its .Names or .Values'],
  ['pairs texts', 'use its .Names or .Values'],
  ['text texts', 'make a list with stringSlice'],
  ['time text', 'use its .Format'],
  ['timePointer text', 'use its .Format'],
  ['time number', 'use its .Unix'],
  ['timePointer number', 'use its .Unix'],
  ['durationPointer number', 'leave toDuration out'],
  ['safeText text', 'mark it as safe last'],
]);

/** Why Go refuses to call a function or method with these, if it does. A piped value is the last. */
export function argumentProblem(
  name: string,
  signature: Signature,
  args: readonly Value[],
): string | undefined {
  const { takes, rest } = signature;
  if (args.length < takes.length || (!rest && args.length > takes.length)) {
    const given = `${name} takes ${describeCount(signature)}, and is given ${args.length || 'none'}`;
    return `${given}; ${countAdvice(name, signature, args.length)}`;
  }
  for (const [index, value] of args.entries()) {
    const parameter = takes[index] ?? rest ?? 'any';
    if (!fits(value, parameter)) {
      const place = args.length > 1 ? ` as argument ${index + 1}` : '';
      const given = `${name} takes ${nameOf(parameter)}${place}, and is given ${infoOf(value)?.name}`;
      return `${given}; ${typeAdvice(value, parameter, signature)}`;
    }
    const why = parameter === 'number' ? whyNoNumber(value) : undefined;
    if (why) return `${name} takes a number, and ${why}; pass a number, or leave ${name} out`;
  }
  return undefined;
}

function fits({ type, constant, isLiteral }: Value, parameter: Parameter): boolean {
  if (type === undefined || parameter === 'any') return true;
  if (parameter === 'number') return NUMBERS.has(type);
  if (type === 'nil') return MAY_BE_NIL.has(parameter);
  const { kind, pointsTo } = TYPES[type];
  if (isLiteral && TYPES[parameter].kind === 'int' && kind !== 'string' && kind !== 'bool') {
    return constant === undefined || Number.isInteger(constant);
  }
  return type === parameter || pointsTo === parameter;
}

function whyNoNumber({ constant, whyNoNumber: why }: Value): string | undefined {
  return typeof constant === 'string' && !maySpellNumber(constant) ? 'this text is none' : why?.();
}

function nameOf(parameter: Parameter): string {
  if (parameter === 'any') return 'a value';
  return parameter === 'number' ? 'a number' : TYPES[parameter].name;
}

function describeCount({ takes: { length }, rest }: Signature): string {
  return `${rest ? 'at least ' : ''}${length || 'no'} argument${length > 1 ? 's' : ''}`;
}

function countAdvice(name: string, { takes }: Signature, count: number): string {
  if (name === 'value' && count === 0) return 'did you mean $value?';
  if (count > takes.length) return 'a piped value counts too, and a call inside needs parentheses';
  return `give it ${takes.map(nameOf).join(', then ')}`;
}

function typeAdvice({ type }: Value, parameter: Parameter, { takes }: Signature): string {
  if (type === 'nil') return 'give the call of the template a value, such as .';
  const conversion = CONVERSIONS.get(`${type} ${parameter}`);
  if (conversion) return conversion;
  if (takes.length > 1)
    return `give it ${takes.map(nameOf).join(', then ')}; a piped value comes last`;
  return parameter === 'text' ? 'make a text of it with print' : `give it ${nameOf(parameter)}`;
}
