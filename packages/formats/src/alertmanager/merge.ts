import { finish, type Steps } from '../steps.ts';
import { compareText } from '../text.ts';
import {
  field,
  itemsOf,
  listOf,
  mapOf,
  quoted,
  textOf,
  withFields,
  type YamlNode,
} from '../yaml/node.ts';
import { writeYamlInSteps } from '../yaml/write.ts';
import { fillBaseReceiver } from './base-receiver.ts';
import { type AlertmanagerDocument, NAMED_LISTS } from './config.ts';
import type { Content } from './fragment.ts';
import { type PartRecord, writeHeader } from './header.ts';
import type { Part } from './part.ts';
import { scopeKey } from './scope.ts';

/** Everything that a tenant's document is made from. */
export interface Assembly {
  readonly cluster: string;
  readonly parts: readonly Part[];
  /** A removed base's `global`, on which fragments may still depend. Ignored beside a base. */
  readonly global?: YamlNode;
}

const DISCARD = quoted('discard');

export function mergeDocument(assembly: Assembly): AlertmanagerDocument {
  return finish(mergeInSteps(assembly));
}

export function* mergeInSteps(assembly: Assembly): Steps<AlertmanagerDocument> {
  const { config, templateFiles } = mergeContent(assembly);
  const parts = inOrder(assembly.parts).map(recordOf);
  const retainsGlobal = assembly.global !== undefined && parts.every(({ scope }) => scope);
  const header = writeHeader({ cluster: assembly.cluster, parts, retainsGlobal });
  return { config: header + (yield* writeYamlInSteps(config)), templateFiles };
}

export function mergeContent({ parts, global }: Assembly): Content {
  const fragments = inOrder(parts).filter(({ scope }) => scope);
  const base =
    parts.find(({ scope }) => !scope)?.config ??
    mapOf({
      global,
      route: mapOf({ receiver: DISCARD }),
      receivers: listOf([mapOf({ name: DISCARD })]),
    });
  const ofFragments = (list: string): YamlNode[] =>
    fragments.flatMap(({ config }) => itemsOf(field(config, list)));

  const root = field(base, 'route');
  const baseReceiver = quoted(textOf(field(root, 'receiver')) ?? '');
  const routes = fragments
    .flatMap(({ config }) => field(config, 'route') ?? [])
    .map((route) => fillBaseReceiver(route, baseReceiver));
  const lists = [...NAMED_LISTS, 'inhibit_rules', 'templates'].flatMap((list) => {
    const added = ofFragments(list);
    return added.length > 0 ? [[list, listOf([...added, ...itemsOf(field(base, list))])]] : [];
  });
  return {
    config: withFields(base, {
      ...(routes.length > 0 && {
        route: withFields(root, { routes: listOf([...routes, ...itemsOf(field(root, 'routes'))]) }),
      }),
      ...Object.fromEntries(lists),
    }),
    templateFiles: Object.fromEntries(
      inOrder(parts).flatMap(({ templateFiles }) => Object.entries(templateFiles)),
    ),
  };
}

function inOrder(parts: readonly Part[]): Part[] {
  return parts.toSorted((left, right) => compareText(scopeKey(left.scope), scopeKey(right.scope)));
}

function recordOf({ owner, scope, config }: Part): PartRecord {
  const inhibitRules = scope && itemsOf(field(config, 'inhibit_rules')).length;
  return { owner, scope, inhibitRules: inhibitRules || undefined };
}
