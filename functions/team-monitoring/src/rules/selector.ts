import type { Service } from '@crossplane-cortex/api';
import { type Labels, quotePromqlString, sortedEntries } from '@crossplane-cortex/formats';

export function selectorOf({ name, selector = {} }: Service): Labels {
  return Object.keys(selector).length > 0 ? selector : { job: name };
}

/** What goes between a selector's braces. The names must be label names. */
export function matchersText(labels: Labels): string {
  return sortedEntries(labels)
    .map(([name, value]) => `${name}=${quotePromqlString(value)}`)
    .join(', ');
}

/** Splits PromQL into strings, comments and the rest, so that each can be treated as what it is. */
export function piecesOf(expr: string): string[] {
  return expr.match(/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|#[^\r\n]*|[^"'`#]+/g) ?? [];
}

export function isCode(piece: string): boolean {
  return !/^["'`#]/.test(piece);
}
