import {
  duration,
  labelName,
  metricName,
  type PackParam,
  parseStrictly,
} from '@crossplane-cortex/api';
import {
  escapeRegex,
  type FieldPath,
  type Finding,
  literalTemplate,
  parseDuration,
  quotePromqlString,
  regexProblem,
} from '@crossplane-cortex/formats';
import { z } from 'zod';
import { isCode, piecesOf } from './selector.ts';

/** A checked value. Its type says how it may be written into PromQL. */
export interface Argument {
  readonly type: PackParam['type'] | 'matchers';
  readonly text: string;
}

export type Arguments = ReadonlyMap<string, Argument>;

const PLACEHOLDER = /\$([a-zA-Z][a-zA-Z0-9]*)/g;

/** As a metric's name, these would be read as something else. */
const NUMBER_WORDS = /^(inf|nan)$/i;

export function parseArgument(
  param: PackParam,
  value: unknown,
  at: FieldPath,
  findings: Finding[],
): Argument | undefined {
  const parsed = parseStrictly(schemaOf(param), value, at, findings);
  return parsed === undefined ? undefined : { type: param.type, text: String(parsed) };
}

function schemaOf({
  type,
  min = -Number.MAX_VALUE,
  max = Number.MAX_VALUE,
}: PackParam): z.ZodType<string | number> {
  switch (type) {
    case 'number':
      return z.number().min(min, `must be at least ${min}`).max(max, `must be at most ${max}`);
    case 'duration':
      return duration.refine((text) => parseDuration(text) !== 0, 'must be longer than zero');
    case 'metric':
      return metricName.refine((text) => !NUMBER_WORDS.test(text), 'must be a metric name');
    case 'label':
      return labelName;
    case 'regex':
      return z.string().refine((text) => !regexProblem(text), 'must be an RE2 regular expression');
    case 'string':
      return z.string();
  }
}

/** Whatever a value holds, it stays one number, name or piece of text. */
export function fillPromql(expr: string, values: Arguments): string {
  const pieces = piecesOf(expr);
  return pieces
    .map((piece, index) => {
      if (isCode(piece)) return fill(piece, values, asCode(piece));
      if (!piece.startsWith('"')) return piece;
      const isPattern = /[=!]~\s*$/.test(pieces[index - 1] ?? '');
      return fill(piece, values, (value) =>
        quotePromqlString(inString(value, isPattern)).slice(1, -1),
      );
    })
    .join('');
}

/** Fills a label or an annotation. Inside `{{ }}` a `$name` is the template's own variable. */
export function fillTemplate(template: string, values: Arguments): string {
  return template
    .split(/(\{\{.*?\}\})/s)
    .map((piece, index) =>
      index % 2 ? piece : fill(piece, values, ({ text }) => literalTemplate(text)),
    )
    .join('');
}

export function fillText(text: string, values: Arguments): string {
  return fill(text, values, (value) => value.text);
}

function fill(
  text: string,
  values: Arguments,
  spell: (value: Argument, offset: number) => string,
): string {
  return text.replace(PLACEHOLDER, (placeholder, name: string, offset: number) => {
    const value = values.get(name);
    return value ? spell(value, offset) : placeholder;
  });
}

function asCode(code: string): (value: Argument, offset: number) => string {
  return (value, offset) => {
    const { type, text } = value;
    if (type === 'string' || type === 'regex') {
      return quotePromqlString(inString(value, /[=!]~\s*$/.test(code.slice(0, offset))));
    }
    return type === 'number' && text.startsWith('-') ? `(${text})` : text;
  };
}

function inString({ type, text }: Argument, isPattern: boolean): string {
  if (!isPattern) return text;
  return type === 'regex' ? `(?:${text})` : escapeRegex(text);
}
