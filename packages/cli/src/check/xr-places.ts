import { SLO_QUERIES } from '@crossplane-cortex/api';
import {
  type FieldPath,
  type Finding,
  type PromqlSelector,
  positionIn,
  promqlSelectors,
  promqlTree,
  type SeriesFinding,
  selectedMetric,
} from '@crossplane-cortex/formats';

/** The rule, SLO or pack of an XR that a rule was made from. */
interface Entry {
  readonly xr: unknown;
  readonly path: FieldPath;
  /** The function's input, which has the packs. */
  readonly input: unknown;
}

type Place = Pick<Finding, 'path' | 'position'> & Partial<Pick<Finding, 'message'>>;

/** Moves a finding from a query that the function made, to the field of the XR that would mend it. */
export function placeInXr(finding: SeriesFinding, sent: string, entry: Entry): Finding {
  const place = inQueries(finding, sent, entry) ??
    inLatency(finding, entry) ??
    inPack(finding, entry) ?? { path: entry.path };
  return { ...finding, position: undefined, ...place };
}

/** The sent query has the platform's matchers too, and an SLO's is part of a larger one. */
function inQueries(finding: SeriesFinding, sent: string, { xr, path }: Entry): Place | undefined {
  const offset = finding.position?.offset ?? 0;
  const faulty = selectorsOf(sent).find(({ to }) => to > offset);
  const candidates = ['expr', ...SLO_QUERIES].flatMap((field) => {
    const text = valueAt(xr, [...path, field]);
    if (typeof text !== 'string') return [];
    // Of the same length, so that positions stay those of what was written.
    return selectorsOf(text.replace(/\$window\b/g, '00005m '))
      .filter((selector) => faulty && isPartOf(selector, faulty))
      .map((selector) => ({ field, text, selector }));
  });
  const [best] = candidates.sort((a, b) => b.selector.matchers.length - a.selector.matchers.length);
  if (!best) return undefined;
  const { field, text, selector } = best;
  if (text === sent) return { path: [...path, field], position: finding.position };
  const { from } = selector.matchers.find(({ label }) => label === finding.label) ?? selector;
  return { path: [...path, field], position: positionIn(text, from) };
}

function selectorsOf(query: string): PromqlSelector[] {
  const tree = promqlTree(query);
  return tree ? promqlSelectors(tree) : [];
}

function isPartOf(written: PromqlSelector, sent: PromqlSelector): boolean {
  return (
    selectedMetric(written) === selectedMetric(sent) &&
    written.matchers.every(({ label, operator, operand }) =>
      sent.matchers.some(
        (other) =>
          other.label === label &&
          other.operator === operator &&
          other.operand.value === operand.value,
      ),
    )
  );
}

function inLatency(finding: SeriesFinding, entry: Entry): Place | undefined {
  const latency = [...entry.path, 'latency'];
  if (valueAt(entry.xr, latency) === undefined) return undefined;
  if (finding.code === 'missing-bucket') return { path: [...latency, 'threshold'] };
  if (finding.label === undefined) return { path: [...latency, 'histogram'] };
  const own = [...latency, 'selector', finding.label];
  return valueAt(entry.xr, own) === undefined ? inService(finding, entry) : { path: own };
}

function inPack(finding: SeriesFinding, entry: Entry): Place | undefined {
  const { xr, path, input } = entry;
  const name = valueAt(xr, [...path, 'name']);
  if (path.at(-2) !== 'packs' || typeof name !== 'string') return undefined;
  const declared = ['packs', name, 'params'];
  const parameter = Object.keys(valueAt(input, declared) ?? {}).find((each) => {
    const given = valueAt(xr, [...path, 'params', each]);
    return isAtFault(given ?? valueAt(input, [...declared, each, 'default']), finding);
  });
  if (parameter === undefined) return inService(finding, entry);
  const given = [...path, 'params', parameter];
  if (valueAt(xr, given) !== undefined) return { path: given };
  const message = `${finding.message} (the pack's parameter is ${parameter})`;
  return { path: [...path, 'name'], message };
}

function isAtFault(value: unknown, { metric, label, threshold }: SeriesFinding): boolean {
  if (threshold !== undefined) return Number(value) === threshold;
  if (label !== undefined) return value === label;
  return value === metric || value === metric?.replace(/_(?:bucket|count|sum)$/, '');
}

/** A service's selector is `job` equal to its name, unless it has one of its own. */
function inService({ label }: SeriesFinding, { xr, path }: Entry): Place | undefined {
  if (label === undefined) return undefined;
  const service = path.slice(0, -2);
  const selector = [...service, 'selector'];
  if (valueAt(xr, [...selector, label]) !== undefined) return { path: [...selector, label] };
  const isDefault = label === 'job' && Object.keys(valueAt(xr, selector) ?? {}).length === 0;
  return isDefault ? { path: [...service, 'name'] } : undefined;
}

function valueAt(root: unknown, path: FieldPath): unknown {
  return path.reduce((value, step) => new Map(Object.entries(value ?? {})).get(String(step)), root);
}
