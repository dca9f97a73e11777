import {
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  parseEvents,
  realMapTag,
  SCALAR_STYLE,
  type ScalarEvent,
} from 'js-yaml';

// Go writes a string that is not UTF-8 as `!!binary`. Read it as text, so that one such name does not
// fail the whole list.
const binaryAsText = defineScalarTag('tag:yaml.org,2002:binary', {
  resolve: (source) => Buffer.from(source, 'base64').toString(),
  identify: () => false,
});

const schema = FAILSAFE_SCHEMA.withTags(realMapTag, binaryAsText);

const SEPARATOR = /[\u2028\u2029]/;
// Go does not indent a closing quote that follows a separator. A line break there would not parse, so
// the pattern also captures that quote, and those separators are left as they are.
const SEPARATORS_AS_BREAKS = /([\u2028\u2029]+)('\n)?/g;

/**
 * Reads what Go's YAML writer emits. Every scalar is a string and every mapping a `Map`, so no
 * text has a special meaning. Aliases, which Cortex never writes, are refused.
 */
export function readYaml(text: string): unknown {
  // Go follows YAML 1.1, where U+2028 and U+2029 end a line, and js-yaml follows 1.2. So they are
  // parsed as newlines, which moves no offset, and then put back into the values.
  const lines = text.replace(SEPARATORS_AS_BREAKS, (match, run: string, quote?: string) =>
    quote ? match : '\n'.repeat(run.length),
  );
  const events = parseEvents(lines, {});
  let source = lines;
  for (const event of SEPARATOR.test(text) ? events : []) {
    if (event.type !== EVENT_ID.SCALAR) continue;
    const value = restoreSeparators(text, lines, event);
    if (value === undefined) continue;
    const valueStart = source.length;
    source += value;
    Object.assign(event, { valueStart, valueEnd: source.length, fast: true });
  }
  const documents = constructFromEvents(events, { source, schema, maxAliases: 0 });
  if (documents.length !== 1) throw new Error('expected one YAML document');
  return documents[0];
}

function restoreSeparators(text: string, lines: string, event: ScalarEvent): string | undefined {
  const written = text.slice(event.valueStart, event.valueEnd);
  if (!SEPARATOR.test(written)) return undefined;
  if (event.style === SCALAR_STYLE.SINGLE_QUOTED) {
    return written
      .replace(/\n +/g, ' ')
      .replace(/([\u2028\u2029]) +/g, '$1')
      .replaceAll("''", "'");
  }
  if (event.style !== SCALAR_STYLE.LITERAL_BLOCK) throw new Error('not written by Go');
  const breaks = written.matchAll(/[\n\u2028\u2029]/g);
  return getScalarValue(lines, event).replace(/\n/g, () => breaks.next().value?.[0] ?? '\n');
}
