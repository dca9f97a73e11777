import { splitPromql } from './segments.ts';
import { readString } from './strings.ts';
import { SyntaxProblem } from './token.ts';

const REGEX_OPERATOR = /[\\.+*?()[\]{}^$]/;

/** Prometheus does not compile a list of plain alternatives, so any bytes and length will do. */
export function isCompiled(pattern: string): boolean {
  return REGEX_OPERATOR.test(pattern);
}

/**
 * The regular expressions of a query, found without parsing it. Of a query that calls
 * `label_replace`, every string that may be an argument counts.
 */
export function* promqlPatterns(expr: string): Generator<string> {
  const callsReplace = expr.includes('label_replace');
  if (!callsReplace && !expr.includes('~')) return;
  let last = '';
  for (const { kind, text } of splitPromql(expr)) {
    if (kind === 'code') last = text.trimEnd().at(-1) ?? last;
    if (kind !== 'string') continue;
    const isPattern = last === '~' || (callsReplace && last !== '=');
    const value = isPattern ? stringValue(text) : '';
    if (isCompiled(value)) yield value;
  }
}

/** A string that cannot be read is a syntax error, so its pattern is never parsed. */
function stringValue(text: string): string {
  try {
    return readString({ kind: 'string', text, from: 0, to: text.length }).value;
  } catch (error) {
    if (error instanceof SyntaxProblem) return '';
    throw error;
  }
}
