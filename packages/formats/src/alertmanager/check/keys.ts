import { LABEL_NAME_PATTERN } from '../../name-patterns.ts';
import { nearestName } from '../../suggest.ts';
import { isNull, type YamlEntry } from '../../yaml/node.ts';
import { CONFIG_SHAPE } from '../schema/config.ts';
import { fieldShape, type Shape, type StructShape } from '../schema/shape.ts';
import { type Context, keyOf, type Value } from './value.ts';

export const LABEL_NAME_RULE = 'letters, digits and _, with no digit first';

const HIDDEN_KEY = '…';

/**
 * The key as a message may show it. A missing space after a colon, or a comma inside brackets,
 * turns a credential into a key, which then has no value or an odd spelling.
 */
export function stepFor({ key, value }: YamlEntry): string {
  const isName = /^[A-Za-z_][\w.-]{0,39}$/.test(key.text) && !/\d.*\d.*\d/.test(key.text);
  return isName && !isNull(value) ? key.text : HIDDEN_KEY;
}

export function checkLabelKey({ report }: Context, field: Value, name: string): void {
  if (LABEL_NAME_PATTERN.test(name)) return;
  report.error('invalid-name', keyOf(field), `is not a label name here; use ${LABEL_NAME_RULE}`);
}

/** Returns the field that was probably meant. */
export function reportUnknownField(
  { report, source }: Context,
  parent: Value,
  shape: StructShape,
  entry: YamlEntry,
): string | undefined {
  // A fragment's foreign keys have a finding of their own.
  if ((source.scope && shape === CONFIG_SHAPE) || report.isFull('error')) return undefined;
  const { key } = entry;
  const hint = new Map(Object.entries(shape.hints ?? {})).get(key.text);
  const nearest = nearestName(key.text, Object.keys(shape.fields));
  const step = hint || nearest ? key.text : stepFor(entry);
  const isShown = step !== HIDDEN_KEY && /^[\w.-]+$/.test(step);
  report.error(
    'unknown-field',
    {
      path: isShown ? [...parent.path, step] : parent.path,
      offset: key.offset ?? 0,
      target: 'key',
    },
    `unknown field; ${hint ?? adviceFor(key.text, shape, nearest)}`,
  );
  return nearest ?? /^\w+(?=:)/.exec(key.text)?.[0];
}

function adviceFor(name: string, shape: StructShape, nearest: string | undefined): string {
  if (name.includes(':')) return 'put a space after the colon';
  if (nearest) return `did you mean ${nearest}?`;
  const homes = Object.entries(shape.fields)
    .filter(([, child]) => child !== shape && hasField(child, name))
    .map(([home]) => home);
  if (homes.length > 0 && homes.length <= 3) return `indent it under ${homes.join(' or ')}`;
  return 'check its indentation, or remove it';
}

function hasField(shape: Shape, name: string): boolean {
  if (shape.kind === 'list') return hasField(shape.item, name);
  return shape.kind === 'struct' && fieldShape(shape, name) !== undefined;
}
