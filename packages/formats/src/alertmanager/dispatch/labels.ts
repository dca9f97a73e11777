import type { Labels } from '../../rules/group.ts';
import { sortedEntries } from '../../text.ts';
import { type LabelTest, type Selector, testsOf } from '../route-tree.ts';
import { matcher } from '../scope.ts';

/** A label that is absent reads as empty, even one that is called `constructor`. */
export function labelValue(labels: Labels, name: string): string {
  return (Object.hasOwn(labels, name) && labels[name]) || '';
}

export function passes({ name, matches, isNegated }: LabelTest, labels: Labels): boolean {
  return matches(labelValue(labels, name)) !== isNegated;
}

/** Whether an alert passes every matcher of a route, of a side of an inhibit rule, or of a silence. */
export function matchesLabels(selector: Selector, labels: Labels): boolean {
  return testsOf(selector).every((test) => passes(test, labels));
}

/** One text for each matcher, however it was written. */
export function matchersAsText(selector: Selector): string[] {
  return testsOf(selector).map(testAsText);
}

export function testAsText({ matcher: { name, operator, value } }: LabelTest): string {
  return matcher(name, operator, value);
}

/** Equal for alerts that agree on the named labels, or on all. Alertmanager drops empty labels. */
export function labelsKey(labels: Labels, names: readonly string[] | 'all' = 'all'): string {
  return JSON.stringify(
    sortedEntries(labels).filter(
      ([name, value]) => value !== '' && (names === 'all' || names.includes(name)),
    ),
  );
}
