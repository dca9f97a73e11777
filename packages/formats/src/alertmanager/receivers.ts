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
import type { Part } from './part.ts';
import { scopePrefix } from './scope.ts';
import { variablesIn } from './variables.ts';

// For `isolateReceivers`: one receiver can stay behind while the rest of its part is written.
// Receivers go by the names that the resource gives them, without a fragment's prefix.

/** The receivers that need a variable. Empty if the config needs it anywhere else, or nowhere. */
export function receiversUsing(source: AlertmanagerSource, variable: string): string[] {
  const config = readConfig(source.alertmanagerConfig);
  const receivers = itemsOf(field(config, 'receivers'));
  const variablesOf = (node: YamlNode | undefined): string[] =>
    [...scalarsOf(node)].flatMap(({ scalar }) => variablesIn(scalar.text));
  const users = receivers.filter((receiver) => variablesOf(receiver).includes(variable));
  const isUsedElsewhere = variablesOf(withFields(config, { receivers: undefined })).includes(
    variable,
  );
  // A name that holds a variable cannot be shown, since its value is a secret.
  if (isUsedElsewhere || users.some((user) => variablesOf(field(user, 'name')).length > 0))
    return [];
  return users.map((user) => (textOf(field(user, 'name')) ?? '').replace(/\$(\$\(\w+\))/g, '$1'));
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
