import type { FlowOptions } from '../promql/flow/context.ts';
import { promqlBranches } from '../promql/flow/flow.ts';
import { ANYTHING, type LabelFact, missing, oneOf } from '../promql/flow/label-fact.ts';
import { type LabelSet, labelIn, METRIC_NAME, withLabels } from '../promql/flow/label-set.ts';
import type { Labels, Rule } from './group.ts';

/** A template that is one label of the query's result, and nothing else. */
const COPY = /^\{\{(?:-\s)?\s*(?:\$labels|\.Labels)\.(\w+)(?:\s+-|\s*)\}\}$/;

/**
 * The labels that an alerting rule's alerts can have, with one set for each branch of its query.
 * A rule that can never fire has none. Cortex's external labels are left out: it adds them on
 * the way to Alertmanager, to alerts that lack them.
 */
export function alertLabelSets(
  { alert = '', expr, labels }: Rule,
  groupLabels: Labels = {},
  options: FlowOptions = {},
): LabelSet[] {
  const templates = Object.entries({ ...groupLabels, ...labels });
  return promqlBranches(expr, options).map((result) =>
    withLabels(result, [
      [METRIC_NAME, missing()],
      ...templates.map(([name, text]) => [name, expanded(text, result)] as const),
      ['alertname', oneOf([alert])],
    ]),
  );
}

function expanded(template: string, result: LabelSet): LabelFact {
  const start = template.indexOf('{{');
  if (start < 0) return oneOf([template]);
  const copied = COPY.exec(template)?.[1];
  if (copied !== undefined) return labelIn(result, copied);
  return template.slice(0, start).trim() === '' ? ANYTHING : { presence: 'always' };
}
