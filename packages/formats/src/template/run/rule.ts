import type { Tree } from '../tree.ts';
import { type Note, Runner } from './runner.ts';
import { RULE_SIGNATURES } from './signatures.ts';
import type { Value } from './value.ts';

/** The ruler sets each of these variables to a field of the data. */
export const RULE_VARIABLES = ['$labels', '$externalLabels', '$externalURL', '$value'];

/** A group may hold thousands of texts, so the work on each is in proportion to its length. */
const BUDGET_PER_CHARACTER = 5;

/**
 * The notes on an alert's label or annotation, of this many characters. `whyNoNumber` is asked
 * about a label of the query's result only if the template needs a number of it.
 */
export function runRuleTemplate(
  tree: Tree,
  length: number,
  whyNoNumber: (label: string) => string | undefined,
): Note[] {
  const labels: Value = {
    type: 'labels',
    entry: (name) => ({ type: 'text', whyNoNumber: () => whyNoNumber(name) }),
  };
  const value: Value = { type: 'sampleValue', followsValue: true };
  const fields = new Map([
    ['Labels', labels],
    ['Value', value],
  ]);
  const runner = new Runner({
    signatures: RULE_SIGNATURES,
    lookUp: () => undefined,
    budget: length * BUDGET_PER_CHARACTER,
  });
  runner.runText(tree, { type: 'ruleData', entry: (name) => fields.get(name) }, [
    ['$labels', labels],
    ['$externalLabels', { type: 'labels' }],
    ['$externalURL', { type: 'text' }],
    ['$value', value],
  ]);
  return runner.takeNotes(tree);
}
