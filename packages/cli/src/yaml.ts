import { layOutYaml, toInlineYaml, type YamlLevel } from '@crossplane-cortex/formats';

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

/**
 * Block YAML that is pleasant to edit, and that Kubernetes reads back exactly. js-yaml's writer
 * does one or the other: it leaves `0X10` bare, or it quotes even whole configs onto one line.
 */
export function toYaml(value: unknown): string {
  return layOutYaml(value, describe);
}

export function toYamlStream(documents: readonly object[]): string {
  return documents.map((document) => `---\n${toYaml(document)}`).join('');
}

function describe(value: unknown): YamlLevel<unknown> {
  if (typeof value === 'string')
    return { kind: 'scalar', lines: asBlock(value) ?? [inline(value)] };
  if (value instanceof Verbatim) return { kind: 'scalar', lines: [value.text] };
  if (typeof value !== 'object' || value === null) {
    return { kind: 'scalar', lines: [JSON.stringify(value)] };
  }
  if (Array.isArray(value)) return { kind: 'list', items: value };
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return { kind: 'map', entries: entries.map(([name, field]) => [inline(name), field]) };
}

/** A text of several lines as a block scalar, unless that would not read back exactly. */
function asBlock(text: string): string[] | undefined {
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
