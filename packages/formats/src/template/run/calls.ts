import { parseDuration } from '../../duration.ts';
import { isError } from '../../finding.ts';
import { checkPromql } from '../../promql/check.ts';
import { promqlPatterns } from '../../promql/patterns.ts';
import { regexProblem } from '../../regex.ts';
import type { Token } from '../lexer.ts';
import { argumentProblem } from './arguments.ts';
import { GO_IMPLEMENTATIONS, type Implementation, type Outcome } from './go-functions.ts';
import type { Signature, Type } from './types.ts';
import { UNKNOWN, type Value } from './value.ts';

/** What is wrong with a text, if it is a constant. */
type ConstantCheck = (value?: Value) => string | undefined;

const checkPattern = onceForEach(regexProblem);

const IMPLEMENTATIONS = new Map<string, Implementation>(
  Object.entries<Implementation>({
    ...GO_IMPLEMENTATIONS,
    match: withPattern('bool'),
    reReplaceAll: withPattern('text'),
    query: parsing(onceForEach(queryProblem), 'samples'),
    parseDuration: parsing(onceForEach(durationProblem), 'float'),
    humanizeDuration: withUnit,
    humanizePercentage: withUnit,
    humanizeTimestamp: withUnit,
    args: (args) => mapOf(args.map((value, index) => [`arg${index}`, value])),
    dict,
  }),
);

/** What a function or method makes of these arguments. A method's name starts with a dot. */
export function outcomeOf(name: string, signature: Signature, args: readonly Value[]): Outcome {
  const problem = argumentProblem(name, signature, args);
  if (problem) return { problem };
  const implementation = IMPLEMENTATIONS.get(name);
  if (implementation) return implementation(args, name);
  // A comparison, or a replacement, may sort all values into a few classes. These keep them apart.
  const followsValue = signature.gives !== 'bool' && args.some((each) => each.followsValue);
  return { type: signature.gives, followsValue };
}

/** When a call fails that works for some alerts, or on some Cortex, and what to do about it. */
export function riskOf(
  name: string,
  [first, ...bounds]: readonly Value[],
  isGuarded: boolean,
): string | undefined {
  if (name === 'tz' && first?.constant !== 'UTC') {
    return "if Cortex has no time zone data, as in its official images; do without tz, or mount /usr/share/zoneinfo into the Alertmanager's pods";
  }
  if (isGuarded) return undefined;
  const reachesPast = (position: number): boolean =>
    bounds.some(({ constant }) => Number(constant) > position);
  if (name === 'index' && first?.type === 'someAlerts') {
    return 'when index finds no firing, or no resolved, alert; use index .Alerts 0, or test with if first';
  }
  if (name === 'index' && first?.type === 'alerts' && reachesPast(0)) {
    return 'when index finds too few alerts; use range, or test len with if first';
  }
  if (name === 'slice' && reachesPast(1)) {
    return 'when slice is given less than it cuts out; test len with if first, or cut a text with printf "%.80s"';
  }
  return undefined;
}

/** Parses each string of a template once, however often a walk gets to it. */
function onceForEach(check: (text: string) => string | undefined): ConstantCheck {
  const problems = new WeakMap<Token, string | undefined>();
  return ({ constant, source } = UNKNOWN) => {
    if (!source || typeof constant !== 'string') return undefined;
    if (!problems.has(source)) problems.set(source, check(constant));
    return problems.get(source);
  };
}

/** Only a literal is parsed, since only those count towards the resource's limit on patterns. */
function withPattern(gives: Type): Implementation {
  return ([pattern], name) => {
    const problem = pattern?.isLiteral && checkPattern(pattern);
    if (!problem) return { type: gives };
    return {
      problem: `the first argument of ${name} is not a valid regular expression: ${problem}`,
    };
  };
}

function parsing(check: ConstantCheck, gives: Type): Implementation {
  return ([text]) => {
    const problem = check(text);
    return problem ? { problem } : { type: gives };
  };
}

/** A query with a pattern to parse is passed over, since that counts towards no limit. */
function queryProblem(query: string): string | undefined {
  if (!promqlPatterns(query).next().done) return undefined;
  const error = checkPromql(query).find(isError);
  if (!error || error.versions) return undefined;
  const advice = 'nothing is filled in inside quotes, so build it with printf';
  return `the query is not valid: ${query.includes('{{') ? advice : error.message}`;
}

function durationProblem(text: string): string | undefined {
  if (parseDuration(text.replace(/^-/, '')) !== undefined) return undefined;
  return 'parseDuration is given no duration; write one as in "1h30m"';
}

/** Of a function that writes a number with a unit, or as a date. */
function withUnit([number]: readonly Value[], name: string): Outcome {
  const whyNoNumber = (): string => `${name} gives more than digits`;
  return { type: 'text', whyNoNumber, followsValue: number?.followsValue };
}

function dict(args: readonly Value[]): Outcome {
  const keys = args.filter((_, index) => index % 2 === 0);
  if (args.length % 2 === 1 || keys.some(({ type = 'text' }) => type !== 'text')) {
    return { problem: 'dict takes a text and a value for each entry; write it as in dict "a" 1' };
  }
  if (keys.some(({ constant }) => constant === undefined)) return { type: 'map' };
  return mapOf(keys.map(({ constant }, index) => [`${constant}`, args[2 * index + 1] ?? UNKNOWN]));
}

function mapOf(entries: readonly (readonly [string, Value])[]): Value {
  const values = new Map(entries.map(([name, value]) => [name, { ...value, isLiteral: false }]));
  return { type: 'map', entry: (name) => values.get(name) };
}
