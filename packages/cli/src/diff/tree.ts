import {
  canonicalYaml,
  compareText,
  entriesOf,
  isEmpty,
  itemsOf,
  maskCredentials,
  type YamlNode,
} from '@crossplane-cortex/formats';

/** A config with its merges resolved and its keys sorted, ready to be compared and shown. */
export type Tree = Leaf | Tree[] | Map<string, Tree>;

export interface Leaf {
  /** The nearest key above it. */
  readonly key: string;
  /** With a placeholder for each variable whose value is unknown. It may be a credential. */
  readonly text: string;
  readonly canonical: string;
  readonly isCredential: boolean;
  /** The text with each variable as $(NAME), if it has any. */
  readonly template?: string;
}

/** Private-use characters, which no config holds. */
export const PLACEHOLDER = /\ue000(\w+)\ue001/g;

export function placeholderFor(name: string): string {
  return `\ue000${name}\ue001`;
}

/** `unfilled` is the same config with a placeholder for every variable. */
export function treeOf(config: YamlNode, unfilled: YamlNode = config): Tree {
  const [node, template] = [tidy(config, TO_ROOT_ROUTE), tidy(unfilled, TO_ROOT_ROUTE)];
  return build('', node, template, maskCredentials(node));
}

/** The path to the root route. Along it, as in the provider, an empty field equals an absent one. */
const TO_ROOT_ROUTE = ['', 'route'];

function tidy(node: YamlNode, [here, ...below]: readonly string[]): YamlNode {
  if (node.kind === 'scalar') return node;
  if (node.kind === 'list') return { ...node, items: node.items.map((item) => tidy(item, [])) };
  const entries = entriesOf(node)
    .filter(({ value }) => here === undefined || !isEmpty(value))
    .map(({ key, value }) => ({ key, value: tidy(value, key.text === below[0] ? below : []) }))
    .sort((left, right) => compareKeys(left.key.text, right.key.text));
  return { ...node, entries };
}

/** What names an entry comes first, so that a hunk's context says where it is. */
function compareKeys(left: string, right: string): number {
  const rank = (key: string): number => (key === 'name' || key === 'receiver' ? 0 : 1);
  return rank(left) - rank(right) || compareText(left, right);
}

/** The three trees have one shape. */
function build(key: string, node: YamlNode, unfilled?: YamlNode, masked?: YamlNode): Tree {
  if (node.kind === 'list') {
    return node.items.map((item, at) =>
      build(key, item, itemsOf(unfilled)[at], itemsOf(masked)[at]),
    );
  }
  if (node.kind === 'map') {
    const valueAt = (map: YamlNode | undefined, at: number): YamlNode | undefined =>
      map?.kind === 'map' ? map.entries[at]?.value : undefined;
    return new Map(
      node.entries.map(({ key: { text }, value }, at) => [
        text,
        build(text, value, valueAt(unfilled, at), valueAt(masked, at)),
      ]),
    );
  }
  const written = unfilled?.kind === 'scalar' ? unfilled.text : '';
  const template = written.replace(PLACEHOLDER, (_, name) => `$(${name})`);
  return {
    key,
    text: node.text,
    canonical: canonicalYaml(node),
    isCredential: masked?.kind !== 'scalar' || masked.text !== node.text,
    template: template === written ? undefined : template,
  };
}

export function isLeaf(tree: Tree | undefined): tree is Leaf {
  return tree !== undefined && 'canonical' in tree;
}

export function leavesOf(tree: Tree): Leaf[] {
  return isLeaf(tree) ? [tree] : [...tree.values()].flatMap(leavesOf);
}

/** Whether `stored` is what `desired` comes to, for some values of its unknown variables. */
export function fits(stored: Tree | undefined, desired: Tree): boolean {
  if (isLeaf(desired)) return isLeaf(stored) && fitsLeaf(stored, desired);
  if (Array.isArray(desired)) {
    const isAsLong = Array.isArray(stored) && stored.length === desired.length;
    return isAsLong && desired.every((item, at) => fits(stored[at], item));
  }
  const isAsLarge = stored instanceof Map && stored.size === desired.size;
  return isAsLarge && [...desired].every(([key, value]) => fits(stored.get(key), value));
}

function fitsLeaf(stored: Leaf, desired: Leaf): boolean {
  const [first = '', ...pieces] = desired.text.split(PLACEHOLDER).filter((_, at) => at % 2 === 0);
  const last = pieces.pop();
  if (last === undefined) return stored.canonical === desired.canonical;
  let at = stored.text.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at < 0 ? -1 : stored.text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && stored.text.slice(at).endsWith(last);
}
