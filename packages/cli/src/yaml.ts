import { toInlineYaml } from '@crossplane-cortex/formats';

/** A scalar that is spelt already. */
export class Verbatim {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** What YAML cannot hold unescaped, or Go takes for a line break. */
const NEEDS_ESCAPE = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;
/** Starts as no number, time or indicator does, for any reader. */
const SAFE_START = /^([A-Za-z/($]|_+[A-Za-z]|\d+(ms|[smhdwy]))/;
const KEYWORD = /^(y|n|yes|no|on|off|true|false|null)$/i;
/** Go's reader looks no further than 1,024 characters for the colon after a key. */
const MAX_KEY_LENGTH = 1000;

/**
 * Block YAML that is pleasant to edit, and that Kubernetes reads back exactly. js-yaml's writer
 * does one or the other: it leaves `0X10` bare, or it quotes even whole configs onto one line.
 */
export function toYaml(value: unknown): string {
  return `${linesOf(value).join('\n')}\n`;
}

export function toYamlStream(documents: readonly object[]): string {
  return documents.map((document) => `---\n${toYaml(document)}`).join('');
}

function linesOf(value: unknown): string[] {
  if (typeof value === 'string') return blockOf(value) ?? [inline(value)];
  if (value instanceof Verbatim) return [value.text];
  if (typeof value !== 'object' || value === null) return [JSON.stringify(value)];
  if (Array.isArray(value)) {
    return value.length === 0 ? ['[]'] : value.flatMap((item) => after('-', linesOf(item)));
  }
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  if (entries.length === 0) return ['{}'];
  return entries.flatMap(([name, field]) => {
    const key = inline(name);
    const [above, label] = key.length > MAX_KEY_LENGTH ? [[`? ${key}`], ':'] : [[], `${key}:`];
    const lines = linesOf(field);
    const isNested =
      typeof field === 'object' && field && !(field instanceof Verbatim) && !isEmpty(lines);
    return [...above, ...(isNested ? [label, ...lines.map(indent)] : after(label, lines))];
  });
}

function isEmpty([first]: readonly string[]): boolean {
  return first === '[]' || first === '{}';
}

function after(label: string, [first, ...rest]: readonly string[]): string[] {
  return [`${label} ${first}`, ...rest.map(indent)];
}

function indent(line: string): string {
  return line && `  ${line}`;
}

function blockOf(text: string): string[] | undefined {
  const fits = text.includes('\n') && !NEEDS_ESCAPE.test(text) && /^\S/.test(text);
  const lines = text.replace(/\n$/, '').split('\n');
  if (!fits || lines.at(-1)?.trim() === '') return undefined;
  return [text.endsWith('\n') ? '|' : '|-', ...lines];
}

function inline(text: string): string {
  if (NEEDS_ESCAPE.test(text) || /[\n\t]/.test(text)) return toInlineYaml(text);
  if (SAFE_START.test(text) && !KEYWORD.test(text) && !/: | #|[:\s]$/.test(text)) return text;
  return /["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`;
}
