import { type Alert, type Matcher, nearestName, type Router } from '@crossplane-cortex/formats';
import { matchersIn, routerFor } from './filters.ts';
import type { Filter } from './routes.ts';

/** In each list, words that teams use for one and the same level. */
const SYNONYMS = [
  ['critical', 'crit', 'page', 'pager', 'paging', 'fatal', 'emergency', 'urgent'],
  ['warning', 'warn', 'ticket'],
  ['info', 'information', 'informational'],
];

/** Levels in their own right, though one may be a letter or two from another, as minor is from major. */
const LEVELS = new Set([
  ...SYNONYMS.flat(),
  ...['none', 'debug', 'notice', 'error', 'alert', 'minor', 'major', 'low', 'medium', 'high'],
]);

export function isLevel(severity: string): boolean {
  return LEVELS.has(severity);
}

/** The one of `known` that `written` is most likely a slip for: in case, in spelling, or by a synonym. */
export function intendedSeverity(written: string, known: readonly string[]): string | undefined {
  const word = written.trim().toLowerCase();
  const synonyms = SYNONYMS.find((words) => words.includes(word)) ?? [];
  const unlike = known.filter((each) => !(LEVELS.has(word) && LEVELS.has(each.toLowerCase())));
  return (
    known.find((each) => each.toLowerCase() === word) ??
    known.find((each) => synonyms.includes(each.toLowerCase())) ??
    misspeltValue(written, unlike)
  );
}

/** Stricter than `nearestName`, since here a near miss is the only sign that anything is wrong. */
export function misspeltValue(written: string, known: readonly string[]): string | undefined {
  const fold = (value: string): string => value.toLowerCase().replace(/[-_ ]/g, '');
  const sorted = (value: string): string => [...fold(value)].sort().join('');
  const withoutDigits = (value: string): string => fold(value).replace(/\d/g, '');
  const candidates = known.filter((each) => {
    if (fold(each) === fold(written)) return true;
    // As sev1 and sev2, which are meant to differ.
    if (withoutDigits(each) === withoutDigits(written)) return false;
    // Short words are all near each other, unless only the order of their letters differs.
    return Math.max(each.length, written.length) > 4 || sorted(each) === sorted(written);
  });
  return nearestName(written, candidates);
}

/** Returns, for an alert whose severity no filter names, the named one that it seems to stand for. */
export function slipFinder(filters: readonly Filter[]): (alert: Alert) => string | undefined {
  const named = [...new Set(filters.flatMap(severitiesOf))].sort();
  const particular = routerFor(filters.filter(isParticular));
  const takersOf = new Map(
    named.map((severity) => {
      const naming = filters.filter((filter) => severitiesOf(filter).includes(severity));
      return [severity, naming] as const;
    }),
  );
  const suspects = new Map<string, Suspect | undefined>();
  const suspectFor = (severity: string): Suspect | undefined => {
    const intended = takersOf.has(severity) ? undefined : intendedSeverity(severity, named);
    if (intended === undefined) return undefined;
    return { intended, router: routerFor(takersOf.get(intended) ?? []) };
  };
  return (alert) => {
    const { severity } = alert.labels;
    if (!severity || severity.includes('{{')) return undefined;
    if (!suspects.has(severity)) suspects.set(severity, suspectFor(severity));
    const suspect = suspects.get(severity);
    if (!suspect || alert.mayNotify(particular)) return undefined;
    // It is no slip if the alert would go nowhere else with the other severity either.
    const mended = alert.withLabels({ severity: suspect.intended });
    return mended.mayNotify(suspect.router) ? suspect.intended : undefined;
  };
}

interface Suspect {
  readonly intended: string;
  /** For the filters that name that severity. */
  readonly router: Router;
}

function severitiesOf({ severities = [], matchers = [] }: Filter): string[] {
  const inMatchers = matchers.flatMap(matchersIn).flatMap(({ name, operator, value }) => {
    if (name !== 'severity') return [];
    if (operator === '=') return value;
    return operator === '=~' && /^[\w|-]+$/.test(value) ? value.split('|') : [];
  });
  return [...severities, ...inMatchers];
}

/** Whether it picks alerts by their severity or name. One that only leaves some out is a catch-all. */
function isParticular({ severities, matchers = [] }: Filter): boolean {
  const picks = ({ name, operator }: Matcher): boolean =>
    ['severity', 'alertname'].includes(name) && operator.startsWith('=');
  return severities !== undefined || matchers.flatMap(matchersIn).some(picks);
}
