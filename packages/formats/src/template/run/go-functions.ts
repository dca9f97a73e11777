import { TYPES, type TypeInfo } from './types.ts';
import { infoOf, truthOf, UNKNOWN, type Value } from './value.ts';

/** What a call gives, or why it fails. */
export type Outcome = Value | { readonly problem: string };

/** Is called only with arguments that fit the function's signature. */
export type Implementation = (args: readonly Value[], name: string) => Outcome;

const COMPARABLE = new Set(['bool', 'int', 'float', 'complex', 'string']);
const ORDERED = new Set(['int', 'float', 'string']);
const HAS_LENGTH = new Set(['string', 'slice', 'map']);

/** Go's own functions take any type, and look at it when they run. */
export const GO_IMPLEMENTATIONS: Readonly<Record<string, Implementation>> = {
  eq: equality,
  ne: equality,
  lt: order,
  le: order,
  gt: order,
  ge: order,
  index,
  slice,
  not([value = UNKNOWN]): Outcome {
    const truth = truthOf(value);
    return { type: 'bool', constant: truth === undefined ? undefined : !truth };
  },
  len([value = UNKNOWN]): Outcome {
    const info = infoOf(value);
    if (!info || HAS_LENGTH.has(info.kind)) return { type: 'int' };
    return { problem: `${info.name} has no length; give len a text, a list or a label set` };
  },
  call([value = UNKNOWN]): Outcome {
    const info = infoOf(value);
    return info ? { problem: `${info.name} is not a function; leave call out` } : UNKNOWN;
  },
};

/** `eq` stops at the first equal argument, so only its first comparison is sure to be made. */
function equality(args: readonly Value[], name: string): Outcome {
  const [left = UNKNOWN, right = UNKNOWN] = args;
  const [one, other] = [infoOf(left), infoOf(right)];
  if (!one || !other || one.kind === 'nil' || other.kind === 'nil') return { type: 'bool' };
  if (one.kind !== other.kind) return mismatch(name, one, other);
  if (one.kind === 'slice' || one.kind === 'map') {
    // Go compares one with nil, and an empty one may be nil.
    const isSure = truthOf(left) && truthOf(right);
    return isSure ? mismatch(name, one, other) : { type: 'bool' };
  }
  const isKnown = args.length === 2 && left.constant !== undefined && right.constant !== undefined;
  const constant = (left.constant === right.constant) === (name === 'eq');
  return { type: 'bool', constant: isKnown ? constant : undefined };
}

function order(args: readonly Value[], name: string): Outcome {
  const infos = args.map(infoOf);
  const unordered = infos.find((info) => info && !ORDERED.has(info.kind));
  if (unordered) {
    const advice =
      unordered.name === TYPES.time.name ? 'use its .Before or .After' : adviceFor(unordered);
    return { problem: `${name} cannot compare ${unordered.name}; ${advice}` };
  }
  const [one, other] = infos;
  return one && other && one.kind !== other.kind ? mismatch(name, one, other) : { type: 'bool' };
}

function mismatch(name: string, one: TypeInfo, other: TypeInfo): Outcome {
  const kinds = [one.kind, other.kind];
  let advice = adviceFor(COMPARABLE.has(one.kind) ? other : one);
  if (kinds.includes('float') && kinds.includes('int')) {
    advice = 'write a float with a decimal point, as in 10.0, and an integer without';
  } else if (kinds.includes('string') && kinds.every((kind) => COMPARABLE.has(kind))) {
    advice =
      'labels are texts, so put quotes around what they are compared with, and around no number';
  }
  return { problem: `${name} cannot compare ${one.name} with ${other.name}; ${advice}` };
}

function adviceFor({ kind }: TypeInfo): string {
  const isCollection = kind === 'slice' || kind === 'map';
  return isCollection
    ? 'compare its len, or one of its items'
    : 'compare two texts, or two numbers';
}

function index([collection = UNKNOWN, ...keys]: readonly Value[]): Outcome {
  let value: Value = { ...collection, isLiteral: false };
  for (const key of keys) {
    const info = infoOf(value);
    if (!info) return UNKNOWN;
    if (!HAS_LENGTH.has(info.kind)) {
      return {
        problem: `index cannot look into ${info.name}; give it a list or a label set first`,
      };
    }
    const problem =
      info.kind === 'map' ? keyProblem(info, key) : positionProblem('index', info, key);
    if (problem) return { problem };
    const entry = typeof key.constant === 'string' ? value.entry?.(key.constant) : undefined;
    value = entry ?? { type: info.kind === 'string' ? 'int' : info.item };
  }
  return value;
}

function keyProblem({ name }: TypeInfo, key: Value): string | undefined {
  if (key.type === undefined || key.type === 'text') return undefined;
  return `index takes a text as the key of ${name}, and is given ${TYPES[key.type].name}; give it a name in quotes`;
}

function positionProblem(name: string, collection: TypeInfo, position: Value): string | undefined {
  const info = infoOf(position);
  if (info && info.kind !== 'int') {
    return `${name} takes an integer as a position in ${collection.name}, and is given ${info.name}; count from 0`;
  }
  const isNegative = Number(position.constant) < 0;
  return isNegative ? `${name} takes no negative position; count from 0` : undefined;
}

function slice([whole = UNKNOWN, ...bounds]: readonly Value[]): Outcome {
  const info = infoOf(whole);
  if (!info) return UNKNOWN;
  const advice = 'write it as in slice .Text 0 10';
  if (info.kind !== 'string' && info.kind !== 'slice') {
    return { problem: `slice cannot cut ${info.name}; ${advice}` };
  }
  if (bounds.length > (info.kind === 'string' ? 2 : 3)) {
    return { problem: `slice is given too many positions; ${advice}` };
  }
  const problem = bounds.map((bound) => positionProblem('slice', info, bound)).find(Boolean);
  if (problem) return { problem };
  if (Number(bounds[0]?.constant) > Number(bounds[1]?.constant)) {
    return { problem: `slice is given an end before its start; ${advice}` };
  }
  return { type: whole.type, followsValue: whole.followsValue };
}
