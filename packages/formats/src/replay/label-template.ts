import { labelValue } from '../alertmanager/dispatch/labels.ts';
import type { Labels } from '../rules/group.ts';
import { splitTemplate } from '../template/inspect.ts';
import { tokenize } from '../template/lexer.ts';
import { parseTemplate } from '../template/parser.ts';
import { RULE_VARIABLES } from '../template/run/rule.ts';
import { literalValue } from '../template/run/value.ts';
import type { Command, Operand, Pipeline, Statement } from '../template/tree.ts';

/** One result of an alert's query. */
export interface Result {
  readonly labels: Labels;
  readonly value?: number;
}

type Value = string | number | boolean | Labels;

/** The template needs more of Go's language than labels commonly use. */
class Unsupported extends Error {}

/**
 * Gives what the ruler would make of a label's template, or undefined where it cannot tell. It knows
 * `$labels`, `$value`, `if`, and the functions in `FUNCTIONS`.
 */
export function labelTemplate(template: string): (result: Result) => string | undefined {
  if (!template.includes('{{')) return () => template;
  const body = parseTemplate(tokenize(withTextAsActions(template)), RULE_VARIABLES).tree?.body;
  return (result) => {
    try {
      return body && run(body, result);
    } catch (error) {
      if (error instanceof Unsupported) return undefined;
      throw error;
    }
  };
}

export function mayReadValue(template: string): boolean {
  return /\$value|\.Value/.test(template);
}

/** The parser leaves plain text out of its tree, but keeps strings. */
function withTextAsActions(template: string): string {
  return splitTemplate(template)
    .map(({ kind, text }, index, all) => {
      if (kind === 'action') return text;
      const start = /\s-\}\}$/.test(all[index - 1]?.text ?? '') ? text.trimStart() : text;
      const kept = /^\{\{-\s/.test(all[index + 1]?.text ?? '') ? start.trimEnd() : start;
      return `{{ ${JSON.stringify(kept)} }}`;
    })
    .join('');
}

function run(body: readonly Statement[], result: Result): string {
  return body
    .map((statement) => {
      if (statement.kind === 'action') return print(ofPipeline(statement.pipeline, result));
      if (statement.kind !== 'control' || statement.keyword.text !== 'if') throw new Unsupported();
      const taken = statement.branches.find(({ pipeline }) => isTrue(ofPipeline(pipeline, result)));
      return run(taken?.body ?? statement.otherwise, result);
    })
    .join('');
}

function ofPipeline({ variables, commands }: Pipeline, result: Result): Value {
  let piped: Value | undefined;
  for (const command of commands) piped = ofCommand(command, piped, result);
  if (piped === undefined || variables.length > 0) throw new Unsupported();
  return piped;
}

function ofCommand([first, ...rest]: Command, piped: Value | undefined, result: Result): Value {
  const args = [
    ...rest.map((each) => ofOperand(each, result)),
    ...(piped === undefined ? [] : [piped]),
  ];
  if (args.length === 0) return ofOperand(first, result);
  const value = first.head.kind === 'word' ? FUNCTIONS.get(first.head.text)?.(args) : undefined;
  if (value === undefined) throw new Unsupported();
  return value;
}

function ofOperand({ head, pipeline, fields = [] }: Operand, result: Result): Value {
  if (pipeline && fields.length === 0) return ofPipeline(pipeline, result);
  const path = [head, ...fields].map(({ text }) => text).join('');
  let value: Value | undefined;
  if (head.kind === 'string' || head.kind === 'number') {
    // Go fails to compare a whole number with `$value`, and nothing else here is a number.
    const { type, constant } = literalValue(head);
    value = type === 'int' ? undefined : constant;
  } else if (/^(?:\$value|\$?\.Value)$/.test(path)) value = result.value;
  else {
    const [isLabels, name] = /^(?:\$labels|\$?\.Labels)(?:\.([^.]+))?$/.exec(path) ?? [];
    if (isLabels) value = name ? labelValue(result.labels, name) : result.labels;
  }
  if (value === undefined) throw new Unsupported();
  return value;
}

function isTrue(value: Value | undefined): boolean {
  return typeof value === 'object'
    ? Object.keys(value).length > 0
    : value !== 0 && value !== '' && value !== false;
}

function print(value: Value): string {
  if (typeof value === 'object') throw new Unsupported();
  if (typeof value !== 'number' || Number.isNaN(value)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  // Go turns to an exponent sooner than JavaScript does, and gives it two digits.
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(value);
  return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
}

/** Undefined for arguments that it does not take. */
type TemplateFunction = (args: readonly Value[]) => Value | undefined;

function comparing(test: (left: Value, right: Value) => boolean): TemplateFunction {
  return ([left, ...others]) =>
    left !== undefined && others.every((other) => typeof other === typeof left)
      ? others.some((other) => test(left, other))
      : undefined;
}

function ofText(change: (text: string) => string): TemplateFunction {
  return ([text]) => (typeof text === 'string' ? change(text) : undefined);
}

const FUNCTIONS = new Map<string, TemplateFunction>([
  ['eq', comparing((left, right) => left === right)],
  ['ne', comparing((left, right) => left !== right)],
  ['lt', comparing((left, right) => left < right)],
  ['le', comparing((left, right) => left <= right)],
  ['gt', comparing((left, right) => left > right)],
  ['ge', comparing((left, right) => left >= right)],
  ['not', ([value]) => !isTrue(value)],
  ['or', (args) => args.find(isTrue) ?? args.at(-1)],
  ['and', (args) => args.find((each) => !isTrue(each)) ?? args.at(-1)],
  ['toUpper', ofText((text) => text.toUpperCase())],
  ['toLower', ofText((text) => text.toLowerCase())],
  ['stripPort', ofText((text) => text.replace(/^(?:\[([^[\]]*)\]|([^:[\]]*)):[^:[\]]*$/, '$1$2'))],
  [
    'index',
    ([labels, name]) =>
      typeof labels === 'object' && typeof name === 'string' ? labelValue(labels, name) : undefined,
  ],
  [
    'printf',
    ([format, ...args]) => {
      const [start = '', ...pieces] = String(format).split(/%[sv]/);
      const isPlain = ![start, ...pieces].some((piece) => piece.includes('%'));
      return isPlain &&
        pieces.length === args.length &&
        args.every((each) => typeof each === 'string')
        ? start + pieces.map((piece, index) => `${args[index]}${piece}`).join('')
        : undefined;
    },
  ],
]);
