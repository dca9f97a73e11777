import { finish, type Steps } from '../steps.ts';
import { compareText } from '../text.ts';
import { layOutInSteps, type YamlLevel } from './layout.ts';
import { isMergeKey, isNull, keyText, type YamlNode, type YamlScalar } from './node.ts';

// JSON leaves these bare, but Go's reader refuses them or takes them for line breaks.
const UNSAFE_FOR_GO = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** One line of JSON that is also YAML with the same meaning. */
export function toInlineYaml(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE_FOR_GO,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Block YAML in which plain scalars stay plain and all others are double-quoted. */
export function writeYaml(node: YamlNode): string {
  return finish(writeYamlInSteps(node));
}

export function writeYamlInSteps(node: YamlNode): Steps<string> {
  return layOutInSteps(node, describe);
}

function describe(node: YamlNode): YamlLevel<YamlNode> {
  if (node.kind === 'scalar') return { kind: 'scalar', lines: [spell(node)] };
  if (node.kind === 'list') return node;
  return { kind: 'map', entries: node.entries.map(({ key, value }) => [spell(key), value]) };
}

function spell({ text, plain, tag }: YamlScalar): string {
  if (plain && text === '' && !tag) return 'null';
  // What cannot stay plain here holds a line break or an indicator, so it was a string anyway.
  const staysPlain = plain && !/^$|^[-?:]$|:$|\n/.test(text) && text.search(UNSAFE_FOR_GO) < 0;
  return `${tag ? `${tag} ` : ''}${staysPlain ? text : toInlineYaml(text)}`;
}

/** Equal for two trees that differ only in key order or in quoting that changes nothing. */
export function canonicalYaml(root: YamlNode): string {
  // Joined once. Joining at each level would copy a deep tree's text as many times.
  const pieces: string[] = [];
  const write = (node: YamlNode): void => {
    if (node.kind === 'scalar') {
      pieces.push(canonicalScalar(node));
    } else if (node.kind === 'list') {
      pieces.push('[');
      node.items.forEach((item, index) => {
        if (index > 0) pieces.push(',');
        write(item);
      });
      pieces.push(']');
    } else {
      const entries = node.entries.map(({ key, value }) => ({
        label: JSON.stringify(keyText(key)),
        value,
      }));
      const orderMatters = node.entries.some(({ key }) => isMergeKey(key));
      if (!orderMatters) entries.sort((left, right) => compareText(left.label, right.label));
      pieces.push('{');
      entries.forEach(({ label, value }, index) => {
        pieces.push(index > 0 ? ',' : '', label, ':');
        write(value);
      });
      pieces.push('}');
    }
  };
  write(root);
  return pieces.join('');
}

function canonicalScalar(node: YamlScalar): string {
  if (isNull(node)) return 'null';
  const bare = node.plain && mayNotBeText(node.text);
  return `${node.tag ?? ''}${bare ? node.text : JSON.stringify(node.text)}`;
}

function mayNotBeText(text: string): boolean {
  // It is written in quotes, and must equal itself when it is read back.
  if (text === '-') return false;
  return /^(y|n|yes|no|on|off|true|false|[-+]?\.(inf|nan)|[-+]?0[xob][\da-f_]+|[-+.\d][-+.\d_e]*)$/i.test(
    text,
  );
}
