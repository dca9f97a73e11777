import { promqlPatterns } from '../promql/patterns.ts';
import { splitPromql } from '../promql/segments.ts';
import { regexWeight } from '../regex.ts';

/** Each takes about a tenth of a second. Text in quotes costs next to nothing, and is not counted. */
const MOST = { characters: 10_000, regexWeight: 10_000 };

/** Whether `checkSeries` can read the query without holding the event loop. It cannot pause within one. */
export function isQuickToRead(expr: string): boolean {
  const code =
    expr.length > MOST.characters ? splitPromql(expr).filter(({ kind }) => kind === 'code') : [];
  const characters = code.reduce((sum, { text }) => sum + text.replace(/\s+/g, '').length, 0);
  const weight = [...promqlPatterns(expr)].reduce((sum, each) => sum + regexWeight(each), 0);
  return characters <= MOST.characters && weight <= MOST.regexWeight;
}
