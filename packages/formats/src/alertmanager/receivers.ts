import { tokenize } from '../template/lexer.ts';
import { namesIn } from '../template/names.ts';
import {
  entriesOf,
  field,
  isEmpty,
  itemsOf,
  mapItems,
  mapOf,
  scalarsOf,
  textOf,
  updateField,
  withFields,
  type YamlNode,
} from '../yaml/node.ts';
import { canonicalYaml } from '../yaml/write.ts';
import { type AlertmanagerSource, readConfig } from './config.ts';
import { templateNames } from './fragment.ts';
import type { Part } from './part.ts';
import { scopePrefix } from './scope.ts';
import { fillVariables, variablesIn } from './variables.ts';

// For `isolateReceivers`: one receiver can stay behind while the rest of its part is written.
// Receivers go by the names that the resource gives them, without a fragment's prefix.

/** False where a receiver's name holds a variable. Status shows names, and its value is a secret. */
export function canIsolateReceivers(source: AlertmanagerSource): boolean {
  const receivers = itemsOf(field(readConfig(source.alertmanagerConfig), 'receivers'));
  return receivers.every((receiver) => variablesBelow(field(receiver, 'name')).length === 0);
}

/** The receivers that need a variable. Undefined if the config needs it anywhere else too. */
export function receiversUsing(source: AlertmanagerSource, variable: string): string[] | undefined {
  const config = readConfig(source.alertmanagerConfig);
  if (variablesBelow(withFields(config, { receivers: undefined })).includes(variable))
    return undefined;
  return itemsOf(field(config, 'receivers'))
    .filter((receiver) => variablesBelow(receiver).includes(variable))
    .map((user) => textOf(fillVariables(field(user, 'name') ?? user, new Map())) ?? '');
}

/**
 * Whether writing the part with these receivers kept would lose nothing that works. It would where
 * one of them is new and a working receiver goes, as in a rename, and where a kept one calls a
 * template that the part no longer defines.
 */
export function isSafeToKeep(part: Part, names: readonly string[], stored?: Part): boolean {
  const [before, after] = [receiversByName(stored), receiversByName(part)];
  const dropsOne = [...before.keys()].some((name) => !after.has(name) && delivers(stored, name));
  if (dropsOne && names.some((name) => !before.has(name))) return false;

  const [hadTemplates, hasTemplates] = [templatesDefinedIn(stored), templatesDefinedIn(part)];
  return names
    .flatMap((name) => [...scalarsOf(before.get(name))])
    .flatMap(({ scalar }) => namesIn(tokenize(scalar.text)))
    .every(({ name }) => hasTemplates.has(name) || !hadTemplates.has(name));
}

/**
 * The part with these receivers as `stored` has them. One that is not there keeps only its name, so
 * that its routes stay valid and deliver nothing.
 */
export function keepReceivers(part: Part, names: readonly string[], stored?: Part): Part {
  if (names.length === 0) return part;
  const before = receiversByName(stored);
  const config = updateField(part.config, 'receivers', (receivers) =>
    mapItems(receivers, (receiver) => {
      const name = nameIn(part, receiver);
      return names.includes(name) ? (before.get(name) ?? withOnlyName(receiver)) : receiver;
    }),
  );
  return { ...part, config };
}

/** The receivers that `keepReceivers` would change. */
export function changedReceivers(part: Part, stored?: Part): string[] {
  const before = receiversByName(stored);
  const meaning = (receiver: YamlNode): string => JSON.stringify(canonicalYaml(receiver));
  return [...receiversByName(part)]
    .filter(
      ([name, receiver]) =>
        meaning(receiver) !== meaning(before.get(name) ?? withOnlyName(receiver)),
    )
    .map(([name]) => name);
}

/** Whether the part has a receiver of this name that sends anywhere. */
export function delivers(part: Part | undefined, name: string): boolean {
  const fields = entriesOf(receiversByName(part).get(name));
  return fields.some(({ key, value }) => key.text !== 'name' && !isEmpty(value));
}

function receiversByName(part: Part | undefined): Map<string, YamlNode> {
  if (!part) return new Map();
  return new Map(
    itemsOf(field(part.config, 'receivers')).map((each) => [nameIn(part, each), each]),
  );
}

function nameIn({ scope }: Part, receiver: YamlNode): string {
  return (textOf(field(receiver, 'name')) ?? '').slice(scope ? scopePrefix(scope).length : 0);
}

function withOnlyName(receiver: YamlNode): YamlNode {
  return mapOf({ name: field(receiver, 'name') });
}

function variablesBelow(node: YamlNode | undefined): string[] {
  return [...scalarsOf(node)].flatMap(({ scalar }) => variablesIn(scalar.text));
}

function templatesDefinedIn(part: Part | undefined): Set<string> {
  return templateNames(part?.templateFiles ?? {});
}
