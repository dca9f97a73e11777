import { splitTemplate, templateTokens } from '@crossplane-cortex/formats';
import { actions, goString } from './text-format.ts';

const CALLS = ['template', 'block', 'define'];
const KEYWORDS = [...CALLS, 'if', 'else', 'end', 'range', 'with', 'break', 'continue'];

type Piece =
  | { readonly kind: 'text'; readonly text: string }
  /** An action that prints its pipeline's value. */
  | { readonly kind: 'value'; readonly pipeline: string }
  /** Any other action. */
  | { readonly kind: 'control' | 'call'; readonly pipeline: string };

/** What another template prints cannot be caught, and so neither escaped nor cut. */
export function callsTemplates(template: string): boolean {
  return piecesOf(template).some(({ kind }) => kind === 'call');
}

/** The same template, with each value that it prints escaped. Its own text stays as written. */
export function escapeValues(template: string, escaping: string): string {
  const steps = piecesOf(template).map((piece) =>
    piece.kind === 'control' || piece.kind === 'call' ? piece.pipeline : operand(piece, escaping),
  );
  return actions(...steps);
}

/**
 * As `escapeValues`, but it prints nothing, and leaves its text in `$out`. Each step copies that text,
 * which for thousands of alerts would outlast the notification. So loops end past `enough` characters.
 */
export function gather(template: string, escaping: string, enough: number): string {
  // The template may have an $out of its own.
  let own = '$_';
  while (template.includes(own)) own += '_';
  const endIfFull = [`if ne ${own} (printf "%.${enough}s" ${own})`, 'break', 'end'];
  const steps = piecesOf(template).flatMap((piece) => {
    if (piece.kind === 'text' || piece.kind === 'value') {
      return `${own} =print ${own} ${operand(piece, escaping)}`;
    }
    return /^range\b/.test(piece.pipeline) ? [piece.pipeline, ...endIfFull] : piece.pipeline;
  });
  return actions(`${own}:=""`, ...steps, `$out:=${own}`);
}

function operand(piece: Piece, escaping: string): string {
  if (piece.kind === 'text') return goString(piece.text);
  return escaping ? `(print (${piece.pipeline})${escaping})` : `(${piece.pipeline})`;
}

/** Without comments, and with the blanks that `{{-` and `-}}` ask for trimmed. */
function piecesOf(template: string): Piece[] {
  const segments = splitTemplate(template);
  return segments.flatMap(({ kind, text }, index): Piece[] => {
    if (kind === 'action') return actionOf(text);
    let kept = text;
    if (/\s-}}$/.test(segments[index - 1]?.text ?? '')) kept = kept.replace(/^[ \t\r\n]+/, '');
    if (/^{{-\s/.test(segments[index + 1]?.text ?? ''))
      kept = kept.replace(/(?<![ \t\r\n])[ \t\r\n]+$/, '');
    return kept ? [{ kind: 'text', text: kept }] : [];
  });
}

function actionOf(action: string): Piece[] {
  const tokens = templateTokens(action);
  const [, first, second] = tokens;
  if (!first) return [];
  const pipeline = action.slice(first.offset, tokens.at(-1)?.offset).trimEnd();
  if (CALLS.includes(first.text)) return [{ kind: 'call', pipeline }];
  const assigns = first.kind === 'variable' && (second?.text === ':=' || second?.text === '=');
  return [{ kind: assigns || KEYWORDS.includes(first.text) ? 'control' : 'value', pipeline }];
}
