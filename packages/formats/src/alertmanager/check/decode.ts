import { type FieldPath, formatPath } from '../../finding.ts';
import { isNull, writtenEntriesOf, type YamlNode, type YamlScalar } from '../../yaml/node.ts';
import { resolveScalar } from '../../yaml/resolve.ts';
import {
  type AnyShape,
  type DictionaryShape,
  fieldShape,
  type ListShape,
  type ScalarShape,
  type Shape,
  type StructShape,
  template,
} from '../schema/shape.ts';
import { fillVariables, variablesIn } from '../variables.ts';
import { checkFormat, isParsedFormat, isZero } from './formats.ts';
import { checkLabelKey, reportUnknownField, stepFor } from './keys.ts';
import { type Context, keyOf, type Value } from './value.ts';

/** Merging reads these, and would drop what has another shape. */
const READ_BY_MERGING =
  /^(?:route(?:\.routes|\.matchers)?|receivers|(?:mute_)?time_intervals|templates(?:\[\d+\])?|inhibit_rules(?:\[\d+\](?:\.(?:source|target)_matchers)?)?)$/;

const NO_FIELDS: ReadonlyMap<string, Value> = new Map();
const NO_VARIABLES: ReadonlyMap<string, string> = new Map();

interface Slot {
  readonly path: FieldPath;
  readonly key?: YamlScalar;
  /** What a merge key already put here. Go decodes into it, rather than replacing it. */
  readonly merged?: Value;
}

/** Reads a node as Go's strict decoder does, and reports what that would refuse. */
export function decode(context: Context, node: YamlNode, shape: Shape, slot: Slot): Value {
  const offset = node.offset ?? 0;
  const value: Value = {
    node,
    shape,
    path: slot.path,
    offset,
    keyOffset: slot.key?.offset ?? offset,
    isNull: false,
    isSet: true,
    items: [],
    fields: NO_FIELDS,
  };
  if (node.kind === 'scalar' && isNull(node)) {
    // Go skips a type's own parser for null and ~, but gives it an empty input for Null and NULL.
    const isParsed = shape.kind === 'scalar' ? isParsedFormat(shape) : shape.kind === 'struct';
    if (!isParsed || !node.text.startsWith('N')) {
      return { ...value, isNull: true, isSet: false, text: '' };
    }
    if (shape.kind !== 'scalar') return value;
    return decodeScalar(context, { ...value, node: { ...node, text: '', plain: false } }, shape);
  }
  switch (shape.kind) {
    case 'scalar':
      return decodeScalar(context, value, shape);
    case 'list':
      return decodeList(context, value, shape, slot.merged);
    case 'dictionary':
      return decodeDictionary(context, value, shape, slot.merged);
    case 'struct':
      return decodeStruct(context, value, shape, slot.merged);
    case 'any':
      return decodeAny(context, value, shape, slot);
  }
}

function decodeScalar(context: Context, value: Value, shape: ScalarShape): Value {
  const { node } = value;
  if (node.kind === 'list') return refuse(context, value, 'must be one value, not a list');
  if (node.kind === 'map') {
    return refuse(
      context,
      value,
      'must be one value, not a map; quote text that holds { or a colon',
    );
  }
  const hasReference = node.text.includes('$(');
  if (hasReference && variablesIn(node.text).some((name) => context.variables.has(name))) {
    if (['boolean', 'integer', 'count', 'number'].includes(shape.format) && !node.plain) {
      context.report.error(
        'wrong-type',
        value,
        'a quoted variable is always text; remove the quotes',
      );
    }
    return value;
  }
  const filled = hasReference ? fillVariables(node, NO_VARIABLES) : node;
  const scalar = filled.kind === 'scalar' ? filled : node;
  const resolved = resolveScalar(scalar);
  if (resolved === undefined) return refuse(context, value, 'does not fit its tag; remove the tag');
  const decoded = { ...value, text: scalar.text };
  const isValid = checkFormat(context, { ...decoded, resolved }, shape);
  return { ...decoded, isSet: !isValid || !isZero(shape, scalar.text, resolved) };
}

function decodeList(context: Context, value: Value, shape: ListShape, merged?: Value): Value {
  const { node, path } = value;
  if (node.kind !== 'list') {
    return refuse(context, value, 'must be a list; start each entry with a hyphen and a space');
  }
  const items = node.items.map((item, index) =>
    decode(context, item, shape.item, { path: [...path, index] }),
  );
  if (merged?.isSet && shape.item.kind === 'scalar' && shape.item.format === 'matchers') {
    const message = 'Alertmanager adds these to the matchers that << brings; list all in one place';
    context.report.warn('merged-matchers', keyOf(value), message);
  }
  return { ...value, items, isSet: items.length > 0 };
}

function decodeDictionary(
  context: Context,
  value: Value,
  shape: DictionaryShape,
  merged?: Value,
): Value {
  if (value.node.kind !== 'map') return refuse(context, value, 'must be a map of name: value');
  const fields = new Map(shape.resets ? [] : merged?.fields);
  for (const entry of writtenEntriesOf(value.node)) {
    const { key } = entry;
    const name = isNull(key) ? '' : key.text;
    const field = decode(context, entry.value, shape.value, {
      path: [...value.path, stepFor(entry)],
      key,
    });
    if (fields.has(name)) {
      context.report.error(
        'duplicate-name',
        keyOf(field),
        'is set twice, since << cannot override in this map',
      );
    }
    if (shape.keys === 'labelNames') checkLabelKey(context, field, name);
    fields.set(name, field);
  }
  return { ...value, fields, isSet: fields.size > 0 };
}

function decodeStruct(context: Context, value: Value, shape: StructShape, merged?: Value): Value {
  const { node, path } = value;
  if (shape.templateBefore !== undefined) {
    if (node.kind !== 'map') return decodeScalar(context, { ...value, shape: template }, template);
    context.report.requires(value, 'a map here', { since: shape.templateBefore });
  }
  if (node.kind !== 'map') return refuse(context, value, 'must be a map of field: value');
  const fields = new Map(shape.resets ? [] : merged?.fields);
  const misspelt = new Set<string>();
  for (const entry of writtenEntriesOf(node)) {
    const { key } = entry;
    const known = fieldShape(shape, key.text);
    if (!known) {
      misspelt.add(reportUnknownField(context, value, shape, entry) ?? '');
      continue;
    }
    const slot = { path: [...path, key.text], key, merged: fields.get(key.text) };
    const field = decode(context, entry.value, known, slot);
    if (known.since) context.report.requires(keyOf(field), 'this field', { since: known.since });
    // An empty address leaves the merged one in place.
    const isAddress = known.kind === 'scalar' && known.format === 'hostPort';
    const changesNothing = isAddress && !field.isNull && !field.isSet;
    fields.set(key.text, (changesNothing && slot.merged) || field);
  }
  return { ...value, fields, misspelt };
}

function decodeAny(context: Context, value: Value, { nestedSince }: AnyShape, slot: Slot): Value {
  const { node } = value;
  if (node.kind === 'scalar') return decode(context, node, template, slot);
  if (nestedSince) {
    const advice = 'quote text that starts with { or [';
    context.report.requires(value, `a ${node.kind} here`, { since: nestedSince, advice });
  }
  const any: Shape = { kind: 'any' };
  const shape: Shape =
    node.kind === 'list' ? { kind: 'list', item: any } : { kind: 'dictionary', value: any };
  return decode(context, node, shape, slot);
}

function refuse({ report }: Context, value: Value, message: string): Value {
  report.add(
    'wrong-type',
    READ_BY_MERGING.test(formatPath(value.path)) ? 'hazard' : 'error',
    value,
    message,
  );
  // As free-form YAML, nothing more is expected of it.
  return { ...value, shape: { kind: 'any' } };
}
