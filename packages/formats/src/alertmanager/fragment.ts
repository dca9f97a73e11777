import type { Labels } from '../rules/group.ts';
import { tokenize } from '../template/lexer.ts';
import { namesIn, prefixTemplateNames } from '../template/names.ts';
import { sortedEntries } from '../text.ts';
import {
  everyValueOf,
  field,
  itemsOf,
  listOf,
  mapItems,
  mapOf,
  mapScalars,
  plain,
  quoted,
  textOf,
  updateField,
  withFields,
  type YamlNode,
} from '../yaml/node.ts';
import { markBaseReceiver } from './base-receiver.ts';
import { NAMED_LISTS, type TemplateFiles } from './config.ts';
import { scopeMatchers, scopePrefix } from './scope.ts';
import { globFor, loadOrder } from './template-list.ts';

export interface Content {
  readonly config: YamlNode;
  readonly templateFiles: TemplateFiles;
}

/** Alertmanager's own, written out so that a fragment inherits nothing from the base's route. */
const DEFAULT_TIMINGS = { group_wait: '30s', group_interval: '5m', repeat_interval: '4h' };

/** Turns a complete config into pieces that can stand beside other teams' in one document. */
export function confineToScope(content: Content, scope: Labels, baseReceiver?: string): Content {
  const prefix = scopePrefix(scope);
  const { config, templateFiles } = prefixTemplates(content, prefix);
  const prefixed = prefixRoute(field(config, 'route') ?? mapOf({}), prefix);
  const route = baseReceiver ? markBaseReceiver(prefixed, prefix + baseReceiver) : prefixed;
  const named = NAMED_LISTS.map((list) => [
    list,
    listOf(
      itemsOf(field(config, list)).map((item) =>
        updateField(item, 'name', (name) => prefixName(name, prefix)),
      ),
    ),
  ]);
  const inhibitions = itemsOf(field(config, 'inhibit_rules'));
  const matchers = scopeMatchers(scope).map(quoted);
  return {
    config: mapOf({
      route: scopeRoute(route, scope),
      ...Object.fromEntries(named),
      inhibit_rules: listOf(inhibitions.map((rule) => scopeInhibition(rule, matchers))),
      templates: field(config, 'templates'),
    }),
    templateFiles,
  };
}

export function listedTemplates(config: YamlNode): string[] {
  return itemsOf(field(config, 'templates')).flatMap((item) => textOf(item) ?? []);
}

/** Each file is itself a template, under the file's name. */
export function templateNames(templateFiles: TemplateFiles): Set<string> {
  const defined = Object.values(templateFiles)
    .flatMap((text) => namesIn(tokenize(text)))
    .filter(({ keyword }) => keyword !== 'template');
  return new Set([...Object.keys(templateFiles), ...defined.map(({ name }) => name)]);
}

function prefixTemplates({ config, templateFiles }: Content, prefix: string): Content {
  const fileNames = Object.keys(templateFiles);
  const names = templateNames(templateFiles);
  // Aliases and generated configs repeat a template many times.
  const done = new Map<string, string>();
  const rename = (text: string): string => {
    if (!text.includes('{{')) return text;
    const result = done.get(text) ?? prefixTemplateNames(text, names, prefix);
    done.set(text, result);
    return result;
  };

  const renamed = updateField(config, 'receivers', (receivers) =>
    mapScalars(receivers, (scalar) => {
      const text = rename(scalar.text);
      return text === scalar.text ? scalar : quoted(text);
    }),
  );
  // Patterns give way to file names, since a pattern could match another team's files.
  const ordered = loadOrder(listedTemplates(config), fileNames);
  return {
    config: withFields(renamed, {
      templates: listOf(ordered.map((name) => quoted(globFor(prefix + name)))),
    }),
    templateFiles: Object.fromEntries(
      sortedEntries(templateFiles).map(([name, text]) => [prefix + name, rename(text)]),
    ),
  };
}

/** An empty name stays empty: on a route it means "as the parent". */
function prefixName(node: YamlNode, prefix: string): YamlNode {
  const name = textOf(node);
  return name ? quoted(prefix + name) : node;
}

function prefixRoute(route: YamlNode, prefix: string): YamlNode {
  const prefixEach = (names: YamlNode): YamlNode =>
    mapItems(names, (name) => prefixName(name, prefix));
  let result = updateField(route, 'receiver', (name) => prefixName(name, prefix));
  result = updateField(result, 'mute_time_intervals', prefixEach);
  result = updateField(result, 'active_time_intervals', prefixEach);
  return updateField(result, 'routes', (children) =>
    mapItems(children, (child) => prefixRoute(child, prefix)),
  );
}

function scopeRoute(route: YamlNode, scope: Labels): YamlNode {
  const timings = Object.entries(DEFAULT_TIMINGS).map(([name, fallback]) => [
    name,
    field(route, name) ?? plain(fallback),
  ]);
  const groupBy = field(route, 'group_by');
  // Alertmanager 0.27 ignores an empty group_by on a child. The scope's labels make one group too.
  const isUngrouped = !groupBy || (groupBy.kind === 'list' && groupBy.items.length === 0);
  return withFields(route, {
    matchers: listOf(scopeMatchers(scope).map(quoted)),
    continue: plain('true'),
    group_by: isUngrouped ? listOf(sortedEntries(scope).map(([name]) => quoted(name))) : groupBy,
    ...Object.fromEntries(timings),
  });
}

/** Go adds a rule's own matchers to those that a merge key brings, so all of them are kept. */
function scopeInhibition(rule: YamlNode, matchers: readonly YamlNode[]): YamlNode {
  const scoped = (side: string): YamlNode =>
    listOf([...matchers, ...everyValueOf(rule, side).flatMap(itemsOf)]);
  return withFields(rule, {
    source_matchers: scoped('source_matchers'),
    target_matchers: scoped('target_matchers'),
  });
}

/** Whether `scopeInhibition` could have made a rule for this scope. */
export function isInhibitionOf(scope: Labels): (rule: YamlNode) => boolean {
  const matchers = scopeMatchers(scope);
  return (rule) =>
    ['source_matchers', 'target_matchers'].every((side) => {
      const written = itemsOf(field(rule, side));
      return matchers.every((expected, index) => textOf(written[index]) === expected);
    });
}
