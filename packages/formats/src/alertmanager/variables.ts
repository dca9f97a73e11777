import { mapScalars, plain, quoted, type YamlNode } from '../yaml/node.ts';

export const VARIABLE_NAME_PATTERN = /^[A-Za-z_][A-Za-z0-9_]*$/;

const REFERENCE = /\$(\$?)\(([A-Za-z_][A-Za-z0-9_]*)\)/g;

/** Text that Go reads back letter for letter, whether the field is a string, number or boolean. */
const SAFE_UNQUOTED = /^(true|false|0|-?[1-9][0-9]{0,17})$/;

/** Makes text pass through `fillVariables` unchanged. */
export function escapeVariables(text: string): string {
  return text.replace(/\$\([A-Za-z_][A-Za-z0-9_]*\)/g, (reference) => `$${reference}`);
}

export function variablesIn(text: string): string[] {
  if (!text.includes('$(')) return [];
  return [...text.matchAll(REFERENCE)].flatMap(([, escaped, name]) =>
    escaped || !name ? [] : [name],
  );
}

/**
 * Fills `$(NAME)` in scalar values; `$$(NAME)` is the literal. As in container arguments, an
 * unknown name stays as written. Filling the tree, not the text, keeps values out of its structure.
 */
export function fillVariables(config: YamlNode, values: ReadonlyMap<string, string>): YamlNode {
  return mapScalars(config, (scalar) => {
    if (!scalar.text.includes('$(')) return scalar;
    const text = scalar.text.replace(REFERENCE, (reference, escaped: string, name: string) =>
      escaped ? reference.slice(1) : (values.get(name) ?? reference),
    );
    if (text === scalar.text) return scalar;
    // An unquoted reference may stand for a number, such as Telegram's chat_id.
    return scalar.plain && !scalar.tag && SAFE_UNQUOTED.test(text) ? plain(text) : quoted(text);
  });
}

/** Renames references. Escaped ones and other names stay. */
export function renameVariables(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(REFERENCE, (reference, escaped: string, name: string) => {
    if (escaped) return reference;
    return names.has(name) ? `$(${names.get(name)})` : reference;
  });
}
