import { unquote } from './constants.ts';
import type { Token } from './lexer.ts';

/** Other tools write `{{ }}` too, as in a Grafana legend, so only Prometheus's own words count. */
const OUR_WORDS = new RegExp(
  String.raw`\$(?:labels|value|externalLabels|externalURL)\b|^\W*(?:template|define) +"|` +
    String.raw`(?<!\w)\.(?:(?:Common|Group|External)?Labels|(?:Common)?Annotations|Value|Alerts|Status|Receiver|ExternalURL)\b`,
);
const PRINTERS = new Set(['print', 'printf']);

/**
 * The offset of the first action that prints the `{{` of another, as `{{ "{{" }} $value }}` does.
 * That is how a Helm chart hides a template from Helm.
 */
export function findHelmEscape(tokens: readonly Token[]): number | undefined {
  /** Where the printed action was opened, and its text so far. */
  let open: { offset: number; text: string } | undefined;
  for (const [index, { kind, text, offset }] of tokens.entries()) {
    if (kind !== 'open' && (kind !== 'text' || !open)) continue;
    const printed = kind === 'text' ? text : printedConstant(tokens, index);
    for (const piece of printed.split(/(\{\{|\}\})/)) {
      if (piece === '{{') {
        open = { offset, text: '' };
      } else if (open && piece === '}}') {
        if (OUR_WORDS.test(open.text)) return open.offset;
        open = undefined;
      } else if (open) {
        open.text += piece;
      }
    }
  }
  return undefined;
}

/** What the action that opens at `index` prints, if it holds nothing but a string. */
function printedConstant(tokens: readonly Token[], index: number): string {
  const at = index + (PRINTERS.has(tokens[index + 1]?.text ?? '') ? 2 : 1);
  const token = tokens[at];
  if (token?.kind !== 'string' || tokens[at + 1]?.kind !== 'close') return '';
  const unquoted = unquote(token.text);
  return 'value' in unquoted ? unquoted.value : '';
}
