import { mayHoldCredential } from '@crossplane-cortex/formats';
import type { Source } from '../input/source.ts';
import { linesOf } from './lines.ts';

// A line with a finding is often one that no parser understands, or has a misspelt key. So this
// works on the text, and outside rules it shows only the values that are known to be harmless.

/** From the first index up to the second. */
type Span = readonly [number, number];

const KEY =
  /(?<=(?:^|[{[,]|\\n|onfig"?: ?")[\s"'\\?-]{0,200})([A-Za-z_<][\w./<-]{0,80})\\?["']?[ ]?:(?=[\s"'\\{[]|$)/g;
const FIRST_KEY = /^([\s-]*)(?:["']?([A-Za-z_][\w./-]*)["']?\s?:(?=\s|$))?/;

const HOLDS_RULES = /^(groups|ruleGroups|rules|slos|packs)$/;
const HOLDS_TEXT = /^(alertmanagerConfig|alertmanager_config)$/;
const LEAVES_RULES = /(receivers|_configs|[dD]ata|[cC]onfig|Headers|notifications)\\?["']?:/;
/** Where a Kubernetes Secret keeps its values. */
const SECRET_DATA = /^(string)?data$/i;
const HARMLESS = new RegExp(
  `^(${[
    'apiVersion|kind|name|namespace|groupName|tenantId|authMethod|managementPolicies|scope',
    'step|tenant|team|selector|policy',
    'alert|record|expr|for|keep_firing_for|labels|limit|query_offset|queryOffset|severit(y|ies)',
    'receiver|continue|group_\\w+|\\w*interval|(mute|active)_time_intervals|\\w*timeout|equal',
    '\\w*match(ers|_re)?|(start|end)_time|weekdays|days_of_month|months|years|location',
    'title|text|html|[sS]ubject|summary|description|message|color|priority|channel|to|from',
    '\\w*smarthost|smtp_from|send_resolved|templates|template_files|templateFiles',
  ].join('|')})$`,
);

const PUNCTUATION = /^(?:\\n|[\s{}[\],"'\\|>-])*/;
const CLOSING_PUNCTUATION = /(?:\\n|[\s{}[\],"'\\-]){0,200}$/;
const PLAINLY_HARMLESS = /^(\$\(\w+\)|true|false|[\d.]{1,4}(ms|[smhdwy])|\+)$/;
/** In a value that is otherwise shown: a comment, or a setting that lost its own line. */
const STRAY = /(?<=\s#\s?|(?:passw|secret|token|credential|key|url)\w{0,20}["']?\s?[:=]\s?)\S.*/is;
const IN_URL = /(?<=:\/\/)[^\s/@]+(?=@)|(?<=[?&]\w{0,20}(?:key|token|secret|password)=)[^\s&"']+/gi;

/** The parts of a line, counted from 1, that may be credentials. They may overlap. */
export function concealedSpans(source: Source, line: number): Span[] {
  const text = linesOf(source).texts[line - 1] ?? '';
  const spans = [...text.matchAll(IN_URL)].map(
    (match): Span => [match.index, match.index + match[0].length],
  );
  if (source.isTest) return spans;
  const above = source.isTemplate ? ['templateFiles'] : (keysAbove(source)[line - 1] ?? []);
  const keys = [...text.matchAll(KEY)];
  const isInRules = [...above, keys[0]?.[1] ?? ''].some((key) => HOLDS_RULES.test(key));
  if (isInRules && !LEAVES_RULES.test(text)) return spans;

  // Each value is judged by itself, even one that starts inside another's quotes: on a broken line
  // there is no telling which quote was left open.
  const values = [
    { key: above.at(-1) ?? '', start: 0 },
    ...keys.map((match) => ({ key: match[1] ?? '', start: match.index + match[0].length })),
  ];
  for (const [index, { key, start }] of values.entries()) {
    const upTo = (nextKey: number): string => text.slice(start, keys[nextKey]?.index);
    const isShown = mayShow(key, above);
    let next = index;
    // What looks like a key inside a quoted credential is part of it.
    while (next < keys.length && !isShown && !HOLDS_TEXT.test(key) && isOpen(upTo(next))) next++;
    const span = isShown ? strayIn(upTo(next)) : coreOf(upTo(next));
    if (span) spans.push([start + span[0], start + span[1]]);
  }
  return spans;
}

function mayShow(key: string, above: readonly string[]): boolean {
  if (above.some((each) => SECRET_DATA.test(each))) return false;
  if (HARMLESS.test(key)) return !isSensitive((above.at(-1) ?? '').replace(/.*Ref$/, ''));
  return !isSensitive(key) && above.some((each) => HARMLESS.test(each));
}

function isSensitive(key: string): boolean {
  return mayHoldCredential(key) || SECRET_DATA.test(key);
}

function isOpen(value: string): boolean {
  const [opening, quote] = /^\s*(\\?["'])/.exec(value) ?? [];
  return opening !== undefined && !value.includes(quote ?? '', opening.length);
}

function strayIn(value: string): Span | undefined {
  const start = value.search(STRAY);
  return start < 0 ? undefined : [start, value.length];
}

function coreOf(value: string): Span | undefined {
  const start = PUNCTUATION.exec(value)?.[0].length ?? 0;
  const end = value.search(CLOSING_PUNCTUATION);
  return start < end && !PLAINLY_HARMLESS.test(value.slice(start, end)) ? [start, end] : undefined;
}

const MAX_DEPTH = 100;
const nestings = new WeakMap<Source, (readonly string[])[]>();

/** For each line, the keys that it is indented under. */
function keysAbove(source: Source): (readonly string[])[] {
  const known = nestings.get(source);
  if (known) return known;
  const open: { column: number; key: string }[] = [];
  const nesting = linesOf(source).texts.map((text) => {
    const [, indent = '', key] = FIRST_KEY.exec(text) ?? [];
    const isBlank = /^\s*(#|$)/.test(text);
    const column = text.startsWith('---') ? 0 : indent.length;
    while (!isBlank && (open.at(-1)?.column ?? -1) >= column) open.pop();
    const above = open.map((each) => each.key);
    if (key && open.length < MAX_DEPTH) open.push({ column, key });
    return above;
  });
  nestings.set(source, nesting);
  return nesting;
}
