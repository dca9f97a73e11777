import { mapScalars, type YamlNode, type YamlScalar } from './node.ts';
import { readYaml, type YamlDocument, YamlError, type YamlLimits } from './read.ts';
import { canonicalYaml, toInlineYaml, writeYaml } from './write.ts';

const SAFE_UNQUOTED = /^[\w$()]+$/;

/**
 * The document's source with other texts for its scalar values, and all else as it was. Where that
 * would mean something else, as when a changed value is also a key's anchor, it is written afresh.
 */
export function rewriteScalars(
  source: string,
  { root, ends, restOffset }: YamlDocument,
  textFor: (scalar: YamlScalar) => string,
  limits: YamlLimits,
): string {
  const edits = new Map<YamlScalar, string>();
  const wanted = mapScalars(root, (scalar) => {
    const text = textFor(scalar);
    if (text === scalar.text) return scalar;
    const plain = scalar.plain && SAFE_UNQUOTED.test(text);
    edits.set(scalar, plain ? text : toInlineYaml(text));
    return { ...scalar, text, plain };
  });

  let [edited, copied] = ['', 0];
  for (const [scalar, end] of ends) {
    const spelling = edits.get(scalar);
    if (spelling === undefined) continue;
    edited += source.slice(copied, scalar.offset) + spelling;
    copied = end;
  }
  edited += source.slice(copied, restOffset);
  return readsAs(edited, wanted, limits) ? edited : writeYaml(wanted);
}

function readsAs(source: string, wanted: YamlNode, limits: YamlLimits): boolean {
  try {
    return canonicalYaml(readYaml(source, limits).root) === canonicalYaml(wanted);
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}
