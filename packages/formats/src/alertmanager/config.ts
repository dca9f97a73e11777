import type { Labels } from '../rules/group.ts';
import { isNull, type YamlNode } from '../yaml/node.ts';
import { readYaml, YamlError, type YamlLimits } from '../yaml/read.ts';

export type TemplateFiles = Readonly<Record<string, string>>;

/** What Cortex stores for a tenant. It holds credentials in clear. */
export interface AlertmanagerDocument {
  readonly config: string;
  readonly templateFiles: TemplateFiles;
}

/** What a user writes: a base, or with a scope a fragment. The names are those of the resource. */
export interface AlertmanagerSource {
  readonly alertmanagerConfig: string;
  readonly templateFiles?: TemplateFiles;
  readonly variables?: readonly { readonly name: string }[];
  readonly scope?: Labels;
}

/** The top-level lists to which a fragment adds entries that have a `name`. */
export const NAMED_LISTS = ['receivers', 'time_intervals', 'mute_time_intervals'] as const;

export const SOURCE_LIMITS: YamlLimits = { maxCharacters: 2 * 1024 * 1024, maxNodes: 200_000 };

/** Like Alertmanager, this reads the first document. Throws YamlError. */
export function readConfig(text: string, limits = SOURCE_LIMITS): YamlNode {
  const [config, ...others] = readYaml(text, limits).filter((document) => !isNull(document));
  if (config?.kind !== 'map') {
    throw new YamlError('must be a YAML map with route and receivers', config?.offset ?? 0);
  }
  if (others[0]) {
    const message = 'Alertmanager would ignore this second YAML document; remove the --- above it';
    throw new YamlError(message, others[0].offset ?? 0);
  }
  return config;
}
