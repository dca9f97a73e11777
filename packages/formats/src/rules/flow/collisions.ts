import { type FieldPath, type Finding, positionIn, warningAt } from '../../finding.ts';
import { nodesOf } from '../../promql/ast.ts';
import type { ReadQuery } from '../../promql/flow/explain.ts';
import { knownValue } from '../../promql/flow/label-fact.ts';
import { type LabelSet, labelIn } from '../../promql/flow/label-set.ts';
import { isTargetLabel } from '../../promql/flow/source-labels.ts';
import { promqlSelectors, selectedMetric, stringValue } from '../../promql/inspect.ts';
import { excerpt } from '../../promql/token.ts';
import { labelReads, readsAllLabels } from '../../template/label-reads.ts';
import type { SentLabel } from './sent-labels.ts';

const MAX_FINDINGS = 10;

/** Labels that name one target, and so settle the other labels of that target. */
const TARGET_NAMES = ['instance', 'pod'];

/** In these metrics, `namespace` is that of an object in the cluster, and not that of the target. */
const OF_KUBERNETES_OBJECTS = /^(?:kube|kubelet|container)_/;

/** Labels that the rule or the platform sets, although the query tells its results apart by them. */
export function checkCollisions(
  at: FieldPath,
  query: ReadQuery,
  sent: ReadonlyMap<string, SentLabel>,
): Finding[] {
  const results = query.flow.branchesOf(query.root);
  // A template may give each result another value.
  const overwritten = [...sent].filter(
    ([name, { isTemplate }]) =>
      !isTemplate &&
      !(name === 'namespace' && readsOneJobEach(query)) &&
      results.some((set) => splits(set, name) && !followsFromTarget(set, name, sent)),
  );
  if (overwritten.length === 0) return [];
  const templates = [...sent.values()].filter(({ isTemplate }) => isTemplate);
  if (templates.some(({ text }) => readsAllLabels(text))) return [];
  const copied = new Set([
    ...templates.flatMap(({ text }) => labelReads(text).map(({ name }) => name)),
    ...relabelSources(query),
  ]);
  return overwritten
    .filter(([name]) => !copied.has(name))
    .slice(0, MAX_FINDINGS)
    .map(([name, label]) => describe(name, label, at, query));
}

function splits(set: LabelSet, name: string): boolean {
  const fact = labelIn(set, name);
  return Boolean(fact.splitsResults) && knownValue(fact) === undefined;
}

/** In `by (instance, job)`, two jobs seldom share an instance. */
function followsFromTarget(
  set: LabelSet,
  name: string,
  sent: ReadonlyMap<string, SentLabel>,
): boolean {
  if (!isTargetLabel(name) || TARGET_NAMES.includes(name)) return false;
  return TARGET_NAMES.some((each) => !sent.has(each) && labelIn(set, each).presence !== 'never');
}

/** A job's targets mostly run in one namespace, unless the selector says otherwise. */
function readsOneJobEach({ root }: ReadQuery): boolean {
  return promqlSelectors(root).every(
    (selector) =>
      !OF_KUBERNETES_OBJECTS.test(selectedMetric(selector) ?? '') &&
      selector.matchers.some(({ label, operator }) => label === 'job' && operator === '=') &&
      selector.matchers.every(({ label }) => label !== 'namespace'),
  );
}

/** Labels whose value the query copies into another, which then tells the results apart. */
function relabelSources({ root }: ReadQuery): (string | undefined)[] {
  return nodesOf(root).flatMap((node) => {
    if (node.kind !== 'call' || !node.name.startsWith('label_')) return [];
    const [, target, , ...rest] = node.args.map(stringValue);
    const sources = node.name === 'label_join' ? rest : rest.slice(0, 1);
    return sources.filter((source) => source !== target);
  });
}

function describe(name: string, { path }: SentLabel, at: FieldPath, query: ReadQuery): Finding {
  const label = excerpt(name);
  const fault = `overwrites the label ${label}, by which the query tells its results apart, so the rule fails as soon as two differ only in that`;
  const copy = 'copy it to another name with label_replace';
  if (path) {
    const fix = name === 'alertname' ? copy : `rename this label, or drop ${label} in the query`;
    return warningAt('labels-collide', path, `${fault}; ${fix}`);
  }
  const mention = nodesOf(query.root)
    .flatMap((node) => ('grouping' in node ? node.grouping : []))
    .find(({ value }) => value === name);
  return {
    ...warningAt('labels-collide', [...at, 'expr'], `the platform ${fault}; ${copy}`),
    position: positionIn(query.source, (mention ?? query.root).from),
  };
}
