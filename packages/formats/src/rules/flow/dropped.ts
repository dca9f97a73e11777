import { type FieldPath, type Finding, positionIn, warningAt } from '../../finding.ts';
import { type Binary, type Expression, nodesOf } from '../../promql/ast.ts';
import { describeLoss, lossOf, missingFrom, type ReadQuery } from '../../promql/flow/explain.ts';
import { matchingOf } from '../../promql/flow/joins.ts';
import { type LabelSet, labelIn } from '../../promql/flow/label-set.ts';
import { namesASource } from '../../promql/flow/source-labels.ts';
import { excerpt } from '../../promql/token.ts';
import { nearestName } from '../../suggest.ts';
import { labelReads } from '../../template/label-reads.ts';
import type { Rule } from '../group.ts';
import type { SentLabel } from './sent-labels.ts';

const MAX_FINDINGS = 10;
const MAX_CANDIDATES = 50;

/** An alert's templates that read a label which its query never returns. */
export function checkDroppedLabels(
  { annotations = {} }: Rule,
  at: FieldPath,
  query: ReadQuery,
  sent: ReadonlyMap<string, SentLabel>,
): Finding[] {
  const results = query.flow.branchesOf(query.root);
  const [first] = results;
  if (!first) return [];
  const templates = [
    ...[...sent.values()].filter(({ isTemplate }) => isTemplate),
    ...Object.entries(annotations).map(([name, text]) => ({
      text,
      path: [...at, 'annotations', name],
    })),
  ];
  const findings: Finding[] = [];
  for (const { text, path = at } of templates) {
    const reported = new Set<string>();
    for (const { name, offset, isGuarded } of labelReads(text)) {
      if (isGuarded || reported.has(name)) continue;
      if (results.some((set) => labelIn(set, name).presence !== 'never')) continue;
      reported.add(name);
      const message = `the label ${excerpt(name)} is always empty here: ${explain(name, first, query, sent)}`;
      findings.push({
        ...warningAt('label-dropped', path, message),
        position: positionIn(text, offset),
      });
      if (findings.length === MAX_FINDINGS) return findings;
    }
  }
  return findings;
}

function explain(
  name: string,
  result: LabelSet,
  query: ReadQuery,
  sent: ReadonlyMap<string, SentLabel>,
): string {
  if (sent.get(name)?.isTemplate === false) {
    return "templates see only the query's labels, not those set on the alert; write the value itself";
  }
  if (/^value$/i.test(name)) return 'the value is no label; write $value';
  const kept = [...result.named].filter(([, { presence }]) => presence !== 'never');
  const near = nearestName(
    name,
    kept.slice(0, MAX_CANDIDATES).map(([label]) => label),
  );
  // A well-known label is no typo of another, although pod is two edits from job.
  if (near !== undefined && !(namesASource(name) && namesASource(near))) {
    return `the query does not return it; did you mean ${near}?`;
  }
  const fact = labelIn(result, name);
  const loss = lossOf(name, fact, query);
  const { cause } = fact;
  const join = cause && narrowingJoin(name, cause, query);
  if (!join) return describeLoss({ fix: 'take it out of the text', ...loss });
  const side = cause.from < join.operator.from ? 'left' : 'right';
  return `${join.operator.text} matches only series without it, and perhaps none, since on its ${side} ${describeLoss(loss, 'match with on (…)')}`;
}

/**
 * The join that loses a label by matching on it, although only one side can have it. In
 * `x and sum(y)` the blank is the lesser fault: no series of x that has a label finds a partner.
 */
function narrowingJoin(name: string, cause: Expression, query: ReadQuery): Binary | undefined {
  const holdsCause = ({ from, to }: Expression): boolean => from <= cause.from && cause.to <= to;
  return nodesOf(query.root)
    .filter((node) => node.kind === 'binary')
    .findLast((node) => {
      const { left, right, operator } = node;
      if (operator.text === 'or' || operator.text === 'unless') return false;
      if (left.type === 'scalar' || right.type === 'scalar') return false;
      const { isOn, labels } = matchingOf(node);
      const [lacking, other] = holdsCause(left) ? [left, right] : [right, left];
      if (!holdsCause(lacking) || labels.includes(name) !== isOn) return false;
      return missingFrom(lacking, name, query) && !missingFrom(other, name, query);
    });
}
