import type { Labels } from '../rules/group.ts';
import { field, itemsOf, listOf, mapOf, textOf, withFields, type YamlNode } from '../yaml/node.ts';
import { YamlError, type YamlLimits } from '../yaml/read.ts';
import { unfillBaseReceiver } from './base-receiver.ts';
import { type AlertmanagerDocument, NAMED_LISTS, readConfig } from './config.ts';
import { type Content, isInhibitionOf } from './fragment.ts';
import { type Header, type PartRecord, readHeader } from './header.ts';
import { type Assembly, mergeContent } from './merge.ts';
import { canonicalContent, type Part } from './part.ts';
import { scopePrefix } from './scope.ts';

export type StoredDocument =
  /** `intact` is false where someone added something that belongs to no part. */
  | ({ readonly kind: 'ours'; readonly intact: boolean } & Assembly)
  /** Someone else's. `content` is absent where we cannot read it. */
  | { readonly kind: 'foreign'; readonly content?: Content }
  /** Ours, but rewriting it could lose parts. */
  | { readonly kind: 'unreadable'; readonly why: string };

/** A merged document is the sum of many sources. */
const DOCUMENT_LIMITS: YamlLimits = { maxCharacters: 32 * 1024 * 1024, maxNodes: 2_000_000 };

/** The inverse of `mergeDocument`. The stored document is the only record of what last worked. */
export function splitDocument({ config, templateFiles }: AlertmanagerDocument): StoredDocument {
  const header = readHeader(config);
  if (header && 'newerFormat' in header) {
    const why = `a later release wrote it, in format ${header.newerFormat}; upgrade the provider`;
    return { kind: 'unreadable', why };
  }
  let content: Content;
  try {
    content = { config: readConfig(config, DOCUMENT_LIMITS), templateFiles };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    if (!header) return { kind: 'foreign' };
    return { kind: 'unreadable', why: `${error.message}; correct or delete it in Cortex` };
  }
  if (!header) return { kind: 'foreign', content };

  const assembly = {
    cluster: header.cluster,
    parts: takeApart(content, header),
    global:
      header.retainsGlobal || header.parts.some(({ scope }) => !scope)
        ? field(content.config, 'global')
        : undefined,
  };
  const intact = canonicalContent(mergeContent(assembly)) === canonicalContent(content);
  return { kind: 'ours', intact, ...assembly };
}

/** Hands each item of a list to the fragment whose prefix it carries, and the rest to the base. */
function byPrefix<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string | undefined,
  prefixes: ReadonlySet<string>,
): (prefix: string) => Item[] {
  const shares = new Map<string, Item[]>();
  for (const item of items) {
    const name = nameOf(item) ?? '';
    const prefix = name.slice(0, name.indexOf('.') + 1);
    const holder = prefixes.has(prefix) ? prefix : '';
    const share = shares.get(holder) ?? [];
    share.push(item);
    shares.set(holder, share);
  }
  return (prefix) => shares.get(prefix) ?? [];
}

function takeApart({ config, templateFiles }: Content, header: Header): Part[] {
  const prefixes = new Set(header.parts.flatMap(({ scope }) => (scope ? scopePrefix(scope) : [])));
  const share = (list: YamlNode | undefined, key?: string): ((prefix: string) => YamlNode[]) =>
    byPrefix(itemsOf(list), (item) => textOf(key ? field(item, key) : item), prefixes);

  const root = field(config, 'route');
  const routes = share(field(root, 'routes'), 'receiver');
  const files = byPrefix(Object.entries(templateFiles), ([name]) => name, prefixes);
  const lists = [
    ...NAMED_LISTS.map((list) => ({ list, of: share(field(config, list), 'name') })),
    { list: 'templates', of: share(field(config, 'templates')) },
  ];
  const inhibitions = shareInhibitions(itemsOf(field(config, 'inhibit_rules')), header.parts);

  return header.parts.map(({ owner, scope }) => {
    const prefix = scope ? scopePrefix(scope) : '';
    const fields = {
      ...Object.fromEntries(lists.map(({ list, of }) => [list, listOrNone(of(prefix))])),
      inhibit_rules: listOrNone(inhibitions.get(scope) ?? []),
    };
    const [route] = routes(prefix);
    const own = scope
      ? mapOf({ route: route && unfillBaseReceiver(route, prefix), ...fields })
      : withFields(config, {
          route: withFields(root, { routes: listOrNone(routes('')) }),
          ...fields,
        });
    return { owner, scope, config: own, templateFiles: Object.fromEntries(files(prefix)) };
  });
}

function listOrNone(items: readonly YamlNode[]): YamlNode | undefined {
  return items.length > 0 ? listOf(items) : undefined;
}

function shareInhibitions(
  rules: readonly YamlNode[],
  parts: readonly PartRecord[],
): Map<Labels | undefined, YamlNode[]> {
  const shares = new Map<Labels | undefined, YamlNode[]>();
  const left = [...rules];
  for (const { scope, inhibitRules = 0 } of parts) {
    if (!scope) continue;
    const own: YamlNode[] = [];
    while (own.length < inhibitRules) {
      const index = left.findIndex((rule) => isInhibitionOf(rule, scope));
      if (index < 0) break;
      own.push(...left.splice(index, 1));
    }
    shares.set(scope, own);
  }
  return shares.set(undefined, left);
}
