import { unquote } from './constants.ts';

const FIRST_ARGUMENT = /\b(?:match|reReplaceAll)[\s(]+("[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`)/g;

/** The regular expressions that a template spells out. Cortex compiles each at every run. */
export function* templatePatterns(template: string): Generator<string> {
  if (!template.includes('{{') || !/match|reReplaceAll/.test(template)) return;
  for (const [, literal = ''] of template.matchAll(FIRST_ARGUMENT)) {
    const unquoted = unquote(literal);
    if ('value' in unquoted) yield unquoted.value;
  }
}
