import { compareText } from '../text.ts';
import { isMergeKey, isNull, type YamlNode, type YamlScalar } from './node.ts';

// JSON leaves these bare, but Go's reader refuses them or takes them for line breaks.
const UNSAFE_FOR_GO = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Go's reader looks no further than 1,024 characters for the colon after a key. */
const MAX_SIMPLE_KEY_LENGTH = 1000;

/** One line of JSON that is also YAML with the same meaning. */
export function toInlineYaml(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE_FOR_GO,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Block YAML in which plain scalars stay plain and all others are double-quoted. */
export function writeYaml(node: YamlNode): string {
  return `${linesOf(node).join('\n')}\n`;
}

function linesOf(node: YamlNode): string[] {
  if (node.kind === 'scalar') return [spell(node)];
  if (node.kind === 'list') {
    if (node.items.length === 0) return ['[]'];
    return node.items.flatMap((item) =>
      linesOf(item).map((line, index) => (index === 0 ? `- ${line}` : `  ${line}`)),
    );
  }
  if (node.entries.length === 0) return ['{}'];
  return node.entries.flatMap(({ key, value }) => {
    const name = spell(key);
    const label = name.length > MAX_SIMPLE_KEY_LENGTH ? [`? ${name}`, ':'] : [`${name}:`];
    const lines = linesOf(value);
    if (fitsAfterKey(value)) return [...label.slice(0, -1), `${label.at(-1)} ${lines[0]}`];
    return [...label, ...lines.map((line) => `  ${line}`)];
  });
}

function fitsAfterKey(node: YamlNode): boolean {
  return node.kind === 'scalar' || (node.kind === 'list' ? node.items : node.entries).length === 0;
}

function spell({ text, plain, tag }: YamlScalar): string {
  if (plain && text === '' && !tag) return 'null';
  // What cannot stay plain here holds a line break or an indicator, so it was a string anyway.
  const staysPlain = plain && !/^$|^[-?:]$|:$|\n/.test(text) && text.search(UNSAFE_FOR_GO) < 0;
  return `${tag ? `${tag} ` : ''}${staysPlain ? text : toInlineYaml(text)}`;
}

/** Equal for two trees that differ only in key order or in quoting that changes nothing. */
export function canonicalYaml(node: YamlNode): string {
  switch (node.kind) {
    case 'scalar': {
      if (isNull(node)) return 'null';
      const bare = node.plain && mayNotBeText(node.text);
      return `${node.tag ?? ''}${bare ? node.text : JSON.stringify(node.text)}`;
    }
    case 'list':
      return `[${node.items.map(canonicalYaml).join(',')}]`;
    case 'map': {
      const entries = node.entries.map(
        ({ key, value }) => `${JSON.stringify(key.text)}:${canonicalYaml(value)}`,
      );
      const orderMatters = node.entries.some(({ key }) => isMergeKey(key));
      return `{${(orderMatters ? entries : entries.sort(compareText)).join(',')}}`;
    }
  }
}

function mayNotBeText(text: string): boolean {
  return /^(y|n|yes|no|on|off|true|false|[-+]?\.(inf|nan)|[-+]?0[xob][\da-f_]+|[-+.\d][-+.\d_e]*)$/i.test(
    text,
  );
}
