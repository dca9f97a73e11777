import { mapScalars, quoted, type YamlNode, type YamlScalar } from '../yaml/node.ts';
import { rewriteScalars } from '../yaml/rewrite.ts';
import { readConfigDocument, SOURCE_LIMITS } from './config.ts';
import { credentialsIn } from './schema/secrets.ts';
import { escapeVariables, variablesIn } from './variables.ts';

interface ExtractedCredentials {
  readonly config: string;
  /** By variable name. */
  readonly values: Map<string, string>;
}

const MASK = quoted('***');
const MAX_NAME_LENGTH = 60;

/** Keys that say nothing about which credential lies below them. */
const FILLER_WORDS = ['global', 'http_config', 'http_headers', 'values', 'secrets'];

/**
 * Replaces each credential with `$(NAME)`. Comments and anchors stay. Further documents go, since
 * Alertmanager ignores them and they may hold credentials too. Throws YamlError.
 */
export function extractCredentials(config: string): ExtractedCredentials {
  const document = readConfigDocument(config);
  const values = new Map<string, string>();
  const counts = new Map<string, number>();
  const names = new Map<string, string>();
  const references = new Map<YamlScalar, string>();
  for (const { scalar, words } of credentialsIn(document.root)) {
    // A Secret's value loses its final line breaks when it is read, so they stay in the config.
    const value = withoutFinalBreaks(scalar.text);
    const name = names.get(value) ?? freeName(stemOf(words), values, counts);
    names.set(value, name);
    values.set(name, value);
    references.set(scalar, `$(${name})${scalar.text.slice(value.length)}`);
  }
  const textFor = (scalar: YamlScalar): string =>
    references.get(scalar) ?? escapeVariables(scalar.text);
  return { config: rewriteScalars(config, document, textFor, SOURCE_LIMITS), values };
}

/** A copy that is fit to show, with `***` for each credential. */
export function maskCredentials(config: YamlNode): YamlNode {
  const credentials = new Set(credentialsIn(config).map(({ scalar }) => scalar));
  return mapScalars(config, (scalar) => (credentials.has(scalar) ? MASK : scalar));
}

/** Whether any credential is written out, with no variable in it. Throws YamlError. */
export function hasInlineCredentials(
  config: string,
  variables: readonly { name: string }[],
): boolean {
  return credentialsIn(readConfigDocument(config).root).some(
    ({ scalar }) =>
      !variablesIn(scalar.text).some((used) => variables.some(({ name }) => name === used)),
  );
}

function withoutFinalBreaks(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

function stemOf(words: readonly string[]): string {
  return words
    .filter((word) => !FILLER_WORDS.includes(word))
    .flatMap((word) => word.replace(/_configs$/, '').match(/[A-Za-z0-9]+/g) ?? [])
    .filter((word, index, all) => word !== all[index - 1])
    .join('_')
    .toUpperCase()
    .slice(-MAX_NAME_LENGTH)
    .replace(/^(?=\d|$)/, '_');
}

function freeName(
  stem: string,
  taken: ReadonlyMap<string, string>,
  counts: Map<string, number>,
): string {
  for (let count = (counts.get(stem) ?? 0) + 1; ; count++) {
    const name = count === 1 ? stem : `${stem}_${count}`;
    counts.set(stem, count);
    if (!taken.has(name)) return name;
  }
}
