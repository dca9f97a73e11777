import {
  entriesOf,
  type FieldPath,
  type Finding,
  formatPath,
  isNull,
  itemsOf,
  textOf,
  type YamlEntry,
  type YamlNode,
  type YamlScalar,
} from '@crossplane-cortex/formats';
import type { Document } from '../input/document.ts';
import { prometheusEntries } from '../input/entries.ts';
import type { Form } from '../input/forms.ts';
import type { FileOffset, LocatedFinding } from '../input/located-finding.ts';
import { offsetInScalar, startOf } from './offsets.ts';

/** The maps whose keys the user chooses. */
const USER_KEYED_MAPS = /^(labels|annotations|scope|templateFiles|template_files)$/;

/** Equal for one thing said twice, even of a file that was read twice. */
export function findingKey({
  source,
  offset,
  path,
  innerPath = [],
  message,
}: LocatedFinding): string {
  return JSON.stringify([source.path ?? source.name, offset, path, innerPath, message]);
}

export function distinct(findings: readonly LocatedFinding[]): LocatedFinding[] {
  return [...new Map(findings.map((finding) => [findingKey(finding), finding])).values()];
}

export function locate(
  document: Document,
  { path, position, ...finding }: Finding,
): LocatedFinding {
  const { source, start, text } = document;
  const { node, key, scalar, rule } = follow(document, path);
  const target = finding.target ?? (position ? 'value' : defaultTarget(path));
  const offset =
    scalar && position
      ? offsetInScalar(text, scalar, position.offset)
      : startOf(text, scalar && target === 'value' ? scalar : (key ?? node));
  return {
    ...finding,
    rule: finding.rule ?? rule,
    target,
    document,
    source,
    offset: start + offset,
    path: formatPath([...document.path, ...path]),
  };
}

/** Where a field's value is, for a message that refers to it. */
export function locateField(document: Document, path: FieldPath): FileOffset {
  const { node, key, scalar } = follow(document, path);
  const offset = document.start + startOf(document.text, scalar ?? key ?? node);
  return { source: document.source, offset };
}

/** In a map such as `labels` the user wrote the key too, so it stands for the whole entry. */
function defaultTarget(path: FieldPath): 'key' | 'value' {
  return USER_KEYED_MAPS.test(`${path.at(-2)}`) ? 'key' : 'value';
}

interface PathEnd {
  readonly node: YamlNode;
  readonly key?: YamlScalar;
  /** The node again, if the whole path exists and leads to a value that is written out. */
  readonly scalar?: YamlScalar;
  /** The name of the alert or recording rule that the path leads into. */
  readonly rule?: string;
}

/** A path that leads nowhere, as for a missing field, ends at the last step that exists. */
function follow({ node: root, form }: Document, path: FieldPath): PathEnd {
  let end: PathEnd = { node: root };
  for (const step of path) {
    const entry = entriesByName(end.node, form).get(`${step}`);
    const node = typeof step === 'number' ? itemsOf(end.node)[step] : entry?.value;
    if (!node) return end;
    const isRule = end.key?.text === 'rules' && typeof step === 'number';
    end = { node, key: entry?.key, rule: isRule ? ruleName(node, form) : end.rule };
  }
  return end.node.kind === 'scalar' && !isNull(end.node) ? { ...end, scalar: end.node } : end;
}

function ruleName(rule: YamlNode, form: Form): string | undefined {
  const fields = entriesByName(rule, form);
  return textOf(fields.get('alert')?.value) || textOf(fields.get('record')?.value);
}

const indexes = new WeakMap<YamlNode, ReadonlyMap<string, YamlEntry>>();

function entriesByName(node: YamlNode, form: Form): ReadonlyMap<string, YamlEntry> {
  const entries = form.startsWith('rule') ? prometheusEntries : entriesOf;
  const index = indexes.get(node) ?? new Map(entries(node).map((each) => [each.key.text, each]));
  indexes.set(node, index);
  return index;
}
