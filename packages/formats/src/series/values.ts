import { quotePromqlString } from '../promql/strings.ts';
import { slipOf } from './nearest.ts';
import type { LabelMatcher } from './selection.ts';

/** As in `a|b`, `api.*`, `5..` and `5[0-9]{2}`. */
const PATTERN_SYNTAX = /\w\|\w|\.[*+]|^\d\.\.$|\[\d-\d\]|\\d/;

/** A pattern that only lists values, as `GET|POST` does. */
const LIST = /^[\w-]+(?:\|[\w-]+){0,19}$/;

/** Each value of a list is compared with all that the label has. */
const MOST_KNOWN_FOR_A_LIST = 1000;

const STATUS_CODE = /^[1-5]\d\d$/;
const STATUS_CLASS = /^[1-5]xx$/i;

/** How a matcher was miswritten. */
export type ValueSlip =
  | { readonly kind: 'operator' }
  | { readonly kind: 'spelling'; readonly meant: string }
  /** The label holds HTTP's codes where the matcher has a class of them, or the other way round. */
  | { readonly kind: 'notation'; readonly example: string; readonly meant: string };

/**
 * Why a matcher takes none of its label's values, where waiting for more series would not help.
 * Undefined if it takes one, or may yet.
 */
export function valueSlipOf(
  { operator, value }: LabelMatcher,
  known: readonly string[],
): ValueSlip | undefined {
  const isList = operator === '=~' && LIST.test(value) && known.length <= MOST_KNOWN_FOR_A_LIST;
  if (operator !== '=' && !isList) return undefined;
  const wanted = isList ? value.split('|') : [value];
  if (wanted.some((each) => known.includes(each))) return undefined;
  if (!isList && isPattern(value) && !known.some(isPattern)) return { kind: 'operator' };
  const [meant] = wanted.flatMap((each) => slipOf(each, known) ?? []);
  return meant === undefined ? notationSlipOf(wanted, known) : { kind: 'spelling', meant };
}

/** Routers and ingresses put a path's pattern into the label as it is. */
function isPattern(text: string): boolean {
  return !text.startsWith('/') && PATTERN_SYNTAX.test(text);
}

function notationSlipOf(
  wanted: readonly string[],
  known: readonly string[],
): ValueSlip | undefined {
  const are = (texts: readonly string[], form: RegExp): boolean =>
    texts.every((text) => form.test(text));
  const holdsCodes = are(wanted, STATUS_CLASS) && are(known, STATUS_CODE);
  const holdsClasses = are(wanted, STATUS_CODE) && are(known, STATUS_CLASS);
  const [example] = holdsCodes || holdsClasses ? known.toSorted() : [];
  if (example === undefined) return undefined;
  const rest = holdsCodes ? '..' : example.slice(1);
  const classes = new Set(wanted.map((each) => each.charAt(0) + rest));
  return { kind: 'notation', example, meant: `=~${quotePromqlString([...classes].join('|'))}` };
}
