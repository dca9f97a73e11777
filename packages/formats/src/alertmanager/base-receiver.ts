import { mapItems, quoted, textOf, updateField, type YamlNode } from '../yaml/node.ts';

// A fragment's routes can deliver to the base's root receiver, whatever that is called at the time.
// In a part it has a placeholder, so that a part means the same whichever base it is merged with.

/** Every other name in a fragment starts with its prefix, so this one cannot clash. */
const PLACEHOLDER = '$base';

/** Replaces `alias`, the fragment's own name for that receiver, by the placeholder. */
export function markBaseReceiver(route: YamlNode, alias: string): YamlNode {
  return renameBelow(route, (name) => (name === alias ? quoted(PLACEHOLDER) : undefined));
}

/** Every route gets the same node, which `writtenSize` measures once, however long the name is. */
export function fillBaseReceiver(route: YamlNode, baseReceiver: YamlNode): YamlNode {
  return renameBelow(route, (name) => (name === PLACEHOLDER ? baseReceiver : undefined));
}

/** The inverse of `fillBaseReceiver`, for a fragment's route in a stored document. */
export function unfillBaseReceiver(route: YamlNode, prefix: string): YamlNode {
  return renameBelow(route, (name) => (name.startsWith(prefix) ? undefined : quoted(PLACEHOLDER)));
}

/** The fragment's root route keeps its receiver, since a document is taken apart by that name. */
function renameBelow(route: YamlNode, rename: (name: string) => YamlNode | undefined): YamlNode {
  const renameReceiver = (node: YamlNode): YamlNode => {
    const name = textOf(node);
    return (name && rename(name)) || node;
  };
  return updateField(route, 'routes', (children) =>
    mapItems(children, (child) =>
      renameBelow(updateField(child, 'receiver', renameReceiver), rename),
    ),
  );
}
