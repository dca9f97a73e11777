import type { CheckOptions } from '../cortex-version.ts';
import { errorAt, type Finding, hazardAt, positionIn, warningAt } from '../finding.ts';
import { scanTemplate } from '../template/names.ts';
import { entriesOf, field, itemsOf, scalarsOf, textOf, type YamlNode } from '../yaml/node.ts';
import { YamlError } from '../yaml/read.ts';
import { type AlertmanagerSource, NAMED_LISTS, readConfig } from './config.ts';
import { variablesIn } from './variables.ts';

/** A finding that is still tied to its place in the tree. */
interface Fault {
  readonly at: { readonly offset?: number } | undefined;
  readonly make: typeof errorAt;
  readonly message: string;
}

const FRAGMENT_KEYS: readonly string[] = ['route', 'inhibit_rules', 'templates', ...NAMED_LISTS];
const ROOT_ONLY_FORBIDDEN = ['match', 'match_re', 'matchers'];
const EMAIL_FIXES = new Map([
  ['subject', 'use headers: {Subject: ...}'],
  ['body', 'use html or text'],
]);

/** Variables are not filled in, so no finding can hold a Secret's value. */
export function checkAlertmanagerConfig(
  source: AlertmanagerSource,
  _options: CheckOptions = {},
): Finding[] {
  const text = source.alertmanagerConfig;
  const inConfig = faultsOf(source).map(({ at, make, message }) => ({
    ...make(['alertmanagerConfig'], message),
    position: positionIn(text, at?.offset ?? 0),
  }));
  const inFiles = Object.keys(source.templateFiles ?? {})
    .filter((name) => name.includes('/') || /^\.{0,2}$/.test(name))
    .map((name) => errorAt(['templateFiles', name], 'must be a file name without a path'));
  return [...inConfig, ...inFiles];
}

function faultsOf(source: AlertmanagerSource): Fault[] {
  let config: YamlNode;
  try {
    config = readConfig(source.alertmanagerConfig);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return [{ at: error, make: hazardAt, message: error.message }];
  }
  return [
    ...shapeFaults(config),
    ...receiverFaults(config),
    ...variableFaults(config, source),
    ...(source.scope ? fragmentFaults(config) : []),
  ];
}

/** Merging reads these, and would drop what has another shape. */
function* shapeFaults(config: YamlNode): Generator<Fault> {
  const root = field(config, 'route');
  if (!textOf(field(root, 'receiver'))) {
    yield { at: root, make: hazardAt, message: 'route.receiver must name the default receiver' };
  }
  for (const name of ROOT_ONLY_FORBIDDEN) {
    const value = field(root, name);
    if (itemsOf(value).length + entriesOf(value).length === 0) continue;
    const message = `the root route matches every alert; move ${name} to an entry of routes`;
    yield { at: value, make: hazardAt, message };
  }
  const lists = [
    ...[...NAMED_LISTS, 'inhibit_rules', 'templates'].map((name) => ({ name, parent: config })),
    { name: 'routes', parent: root },
    ...itemsOf(field(config, 'inhibit_rules')).flatMap((parent) =>
      ['source_matchers', 'target_matchers'].map((name) => ({ name, parent })),
    ),
  ];
  for (const { name, parent } of lists) {
    const value = field(parent, name);
    if (value && value.kind !== 'list') {
      yield { at: value, make: hazardAt, message: `${name} must be a list` };
    }
  }
  for (const pattern of itemsOf(field(config, 'templates'))) {
    if (textOf(pattern)?.includes('/')) {
      const message = 'Cortex takes no path under templates; name a key of templateFiles';
      yield { at: pattern, make: errorAt, message };
    }
  }
}

function* receiverFaults(config: YamlNode): Generator<Fault> {
  const receivers = field(config, 'receivers');
  for (const { key, scalar } of [...scalarsOf(receivers), ...scalarsOf(field(config, 'global'))]) {
    if (key && /(url|key|token|secret|password|credentials|ca|cert|id)_file$/.test(key.text)) {
      const fix = `set ${key.text.replace(/_file$/, '')} to $(NAME), and name a Secret in variables`;
      yield { at: key, make: errorAt, message: `Cortex forbids ${key.text}; ${fix}` };
    }
    if (scanTemplate(scalar.text).unclosedAt !== undefined) {
      const message = 'a {{ is never closed, so notifications will fail; close it with }}';
      yield { at: scalar, make: warningAt, message };
    }
  }
  for (const email of itemsOf(receivers).flatMap((each) => itemsOf(field(each, 'email_configs')))) {
    for (const { key } of entriesOf(email)) {
      const fix = EMAIL_FIXES.get(key.text);
      if (fix) yield { at: key, make: errorAt, message: `email has no ${key.text}; ${fix}` };
    }
    if (!field(email, 'from') && !field(field(config, 'global'), 'smtp_from')) {
      const message = "email needs a sender; set from, or the base's global.smtp_from";
      yield { at: email, make: warningAt, message };
    }
  }
}

function* variableFaults(
  config: YamlNode,
  { variables = [] }: AlertmanagerSource,
): Generator<Fault> {
  for (const { scalar } of scalarsOf(config)) {
    for (const name of variablesIn(scalar.text)) {
      if (variables.some((variable) => variable.name === name)) continue;
      const message = `$(${name}) stays as written; add it to variables, or write $$(${name})`;
      yield { at: scalar, make: warningAt, message };
    }
  }
}

function* fragmentFaults(config: YamlNode): Generator<Fault> {
  for (const { key } of entriesOf(config)) {
    if (FRAGMENT_KEYS.includes(key.text)) continue;
    const message = `a config with a scope takes only ${FRAGMENT_KEYS.join(', ')}; move ${key.text} to the tenant's base`;
    yield { at: key, make: hazardAt, message };
  }
}
