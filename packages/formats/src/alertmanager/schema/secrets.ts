import { nearestName } from '../../suggest.ts';
import {
  field,
  isMergeKey,
  isNull,
  textOf,
  type YamlNode,
  type YamlScalar,
} from '../../yaml/node.ts';
import { CONFIG_SHAPE } from './config.ts';
import { fieldShape, type Shape, secret } from './shape.ts';

/** For what the schema does not list: headers, misplaced fields and those of later releases. */
const CREDENTIAL_NAME =
  /authorization|cookie|passw|secret|token|credential|assertion|signature|(key|url|auth)$/i;
const URL_WITH_CREDENTIAL =
  /^\s*[a-z][a-z\d+.-]*:\/\/(?:[^/?#\s]*@|[^?\s]*\?\S*(?:key|token|secret|password|sig)=)/i;

interface Credential {
  readonly scalar: YamlScalar;
  /** The receiver's name, if any, and the keys that lead from there to the value. */
  readonly words: readonly string[];
}

/** Every credential as written, also those that a merge key brings or a later key overrides. */
export function credentialsIn(config: YamlNode): Credential[] {
  return [...search(config, CONFIG_SHAPE, [])];
}

function* search(
  node: YamlNode,
  shape: Shape | undefined,
  words: readonly string[],
): Generator<Credential> {
  if (node.kind === 'scalar') {
    if (isNull(node) || node.text.trim() === '') return;
    if (isSecret(shape) || URL_WITH_CREDENTIAL.test(node.text)) yield { scalar: node, words };
  } else if (node.kind === 'list') {
    for (const item of node.items) {
      const name = words.join() === 'receivers' ? textOf(field(item, 'name')) : undefined;
      yield* search(item, shape?.kind === 'list' ? shape.item : shape, name ? [name] : words);
    }
  } else {
    for (const { key, value } of node.entries) {
      if (isMergeKey(key)) yield* search(value, shape, words);
      else yield* search(value, shapeUnder(shape, key.text), [...words, key.text]);
    }
  }
}

function isSecret(shape: Shape | undefined): boolean {
  return shape?.kind === 'list' ? isSecret(shape.item) : shape?.kind === 'scalar' && !!shape.secret;
}

function shapeUnder(shape: Shape | undefined, key: string): Shape | undefined {
  if (shape?.kind === 'list') return shapeUnder(shape.item, key);
  if (isSecret(shape) || shape?.kind === 'any') return shape;
  const byName = CREDENTIAL_NAME.test(key) && !key.endsWith('_file') ? secret : undefined;
  if (shape?.kind === 'dictionary') return (shape.keys === 'headers' && byName) || shape.value;
  if (shape?.kind !== 'struct') return byName;
  return (
    fieldShape(shape, key) ??
    byName ??
    fieldShape(shape, nearestName(key, Object.keys(shape.fields)) ?? '')
  );
}
