import {
  entriesOf,
  type Finding,
  formatPath,
  isNull,
  itemsOf,
  type YamlEntry,
  type YamlNode,
  type YamlScalar,
} from '@crossplane-cortex/formats';
import type { Document } from '../input/documents.ts';
import { prometheusEntries } from '../input/entries.ts';
import type { Form } from '../input/forms.ts';
import type { Source } from '../input/source.ts';
import { offsetInScalar, startOf } from './offsets.ts';

/** A finding at its place in a file. */
export interface Remark {
  readonly source: Source;
  readonly offset: number;
  /** Empty where no field is at fault. */
  readonly path: string;
  readonly severity: Finding['severity'];
  readonly message: string;
}

const NAMED_BY_USER = /^(labels|annotations|scope|templateFiles|template_files)$/;

/** A remark that belongs to no field. */
export function remarkOn(
  source: Source,
  offset: number,
  severity: Remark['severity'],
  message: string,
): Remark {
  return { source, offset, path: '', severity, message };
}

/** Equal for one thing said twice, even of a file that was read twice. */
export function identityOf({ source, offset, path, message }: Remark): string {
  return JSON.stringify([source.path ?? source.name, offset, path, message]);
}

export function distinct(remarks: readonly Remark[]): Remark[] {
  return [...new Map(remarks.map((remark) => [identityOf(remark), remark])).values()];
}

/** A path that leads nowhere, as for a missing field, ends at the last step that exists. */
export function locate(document: Document, finding: Finding): Remark {
  const { source, form, start, text } = document;
  const { severity, message, path, position } = finding;
  let node: YamlNode = document.node;
  let key: YamlScalar | undefined;
  let isExact = true;
  for (const step of path) {
    const entry = entriesByName(node, form).get(`${step}`);
    const next: YamlNode | undefined =
      typeof step === 'number' ? itemsOf(node)[step] : entry?.value;
    isExact = next !== undefined;
    if (!next) break;
    [node, key] = [next, entry?.key];
  }
  const scalar = isExact && node.kind === 'scalar' && !isNull(node) ? node : undefined;
  const offset =
    scalar && position
      ? offsetInScalar(text, scalar, position.offset)
      : startOf(text, scalar && !concernsKey(finding) ? scalar : (key ?? node));
  const whole = formatPath([...document.path, ...path]);
  return { source, offset: start + offset, path: whole, severity, message };
}

const indexes = new WeakMap<YamlNode, ReadonlyMap<string, YamlEntry>>();

function entriesByName(node: YamlNode, form: Form): ReadonlyMap<string, YamlEntry> {
  const entries = form.startsWith('rule') ? prometheusEntries : entriesOf;
  const index = indexes.get(node) ?? new Map(entries(node).map((each) => [each.key.text, each]));
  indexes.set(node, index);
  return index;
}

/** A path names a key and its value alike. */
function concernsKey({ path, message }: Finding): boolean {
  if (/not a known field|this key/.test(message)) return true;
  return NAMED_BY_USER.test(`${path.at(-2)}`) && !/quote it|value/.test(message);
}
