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

/**
 * Words that are too vague to call a value a credential, but enough to keep it out of a message:
 * `auth_username`, `token_url`, the `values` of a header, or a misspelling such as `api_keyy`.
 */
const SENSITIVE_WORD = /auth|header|key|url|chat_id|^values$/i;

/** The names of the fields that the schema marks as secret, wherever they stand. */
const SECRET_FIELDS = findSecretFields(CONFIG_SHAPE);

interface Credential {
  readonly scalar: YamlScalar;
  /** The receiver's name, if any, and the keys that lead from there to the value. */
  readonly words: readonly string[];
}

/**
 * Whether a value under this key must be hidden, going by the key alone. It errs towards hiding, and
 * serves text that cannot be parsed. `credentialsIn` is the exact answer for a parsed config.
 */
export function mayHoldCredential(key: string): boolean {
  return SECRET_FIELDS.has(key) || CREDENTIAL_NAME.test(key) || SENSITIVE_WORD.test(key);
}

/** Every credential as written, also those that a merge key brings or a later key overrides. */
export function credentialsIn(config: YamlNode): Credential[] {
  const found: Credential[] = [];
  const search = (node: YamlNode, shape: Shape | undefined, words: readonly string[]): void => {
    if (node.kind === 'scalar') {
      const isCredential = isSecret(shape) || URL_WITH_CREDENTIAL.test(node.text);
      if (isCredential && !isNull(node) && node.text.trim() !== '')
        found.push({ scalar: node, words });
    } else if (node.kind === 'list') {
      const isReceivers = words.length === 1 && words[0] === 'receivers';
      for (const item of node.items) {
        const name = isReceivers ? textOf(field(item, 'name')) : undefined;
        search(item, shape?.kind === 'list' ? shape.item : shape, name ? [name] : words);
      }
    } else {
      for (const { key, value } of node.entries) {
        if (isMergeKey(key)) search(value, shape, words);
        else search(value, shapeUnder(shape, key.text), [...words, key.text]);
      }
    }
  };
  search(config, CONFIG_SHAPE, []);
  return found;
}

function findSecretFields(root: Shape): Set<string> {
  const names = new Set<string>();
  // Routes hold routes, so a shape is visited only once.
  const seen = new Set<Shape>();
  const visit = (shape: Shape, name: string): void => {
    if (isSecret(shape)) names.add(name);
    else if (shape.kind === 'list') visit(shape.item, name);
    else if (shape.kind === 'dictionary') visit(shape.value, name);
    else if (shape.kind === 'struct' && !seen.has(shape)) {
      seen.add(shape);
      for (const [key, child] of Object.entries(shape.fields)) visit(child, key);
    }
  };
  visit(root, '');
  return names;
}

function isSecret(shape: Shape | undefined): boolean {
  return shape?.kind === 'list' ? isSecret(shape.item) : shape?.kind === 'scalar' && !!shape.secret;
}

function shapeUnder(shape: Shape | undefined, key: string): Shape | undefined {
  if (shape?.kind === 'list') return shapeUnder(shape.item, key);
  if (isSecret(shape) || shape?.kind === 'any') return shape;
  const known = shape?.kind === 'struct' ? fieldShape(shape, key) : undefined;
  if (known) return known;
  const byName = CREDENTIAL_NAME.test(key) && !key.endsWith('_file') ? secret : undefined;
  if (shape?.kind === 'dictionary') return (shape.keys === 'headers' && byName) || shape.value;
  if (shape?.kind !== 'struct') return byName;
  return byName ?? fieldShape(shape, nearestName(key, Object.keys(shape.fields)) ?? '');
}
