import { entriesOf, field, itemsOf, textOf, type YamlNode } from '@crossplane-cortex/formats';

const RULE_FORMS = ['prometheusRule', 'ruleFile', 'ruleGroup', 'ruleListing'] as const;

export type Form =
  | (typeof RULE_FORMS)[number]
  | 'manifest'
  | 'alertmanagerFile'
  | 'alertmanagerUpload'
  | 'testFile'
  | 'slothSpec'
  | 'unknown';

const TEST_KEYS = ['input_series', 'alert_rule_test', 'promql_expr_test', 'notification_test'];

export function holdsRules(form: Form): boolean {
  return RULE_FORMS.some((each) => each === form);
}

/** A spec of Sloth's in either form: its CLI's, or the PrometheusServiceLevel of its operator. */
export function isSlothSpec({ form, node }: { form: Form; node: YamlNode }): boolean {
  return (
    form === 'slothSpec' ||
    (form === 'manifest' && textOf(field(node, 'kind')) === 'PrometheusServiceLevel')
  );
}

/**
 * What a document is meant to be. In a file that the user named one telling key is enough. In a
 * directory it takes more, since other tools have `groups`, `rules` and `receivers` too.
 */
export function formOf(node: YamlNode, isNamed: boolean): Form {
  const keys = entriesOf(node).map(({ key }) => key.text);
  const has = (...names: string[]): boolean => names.some((name) => keys.includes(name));

  const apiVersion = textOf(field(node, 'apiVersion')) ?? '';
  const kind = textOf(field(node, 'kind'));
  if (kind === 'PrometheusRule') return 'prometheusRule';
  if ((kind && (apiVersion || has('spec'))) || apiVersion.includes('cortexmetrics.io')) {
    return 'manifest';
  }
  if (has('apiVersion')) return 'unknown';
  const version = textOf(field(node, 'version')) ?? '';
  if (version.startsWith('prometheus/') || (has('slos') && has('service'))) return 'slothSpec';
  const holdsTests = entriesOf(node).some(({ value }) => itemsOf(value).some(resemblesTest));
  if (holdsTests || (has('rule_files') && has('tests'))) return 'testFile';
  if (has('alertmanager_config', 'template_files')) return 'alertmanagerUpload';
  if (has('groups') && (isNamed || itemsOf(field(node, 'groups')).some(resemblesGroup))) {
    return 'ruleFile';
  }
  const isListing = entriesOf(node).every(({ value }) => itemsOf(value).some(resemblesGroup));
  if (keys.length > 0 && isListing) return 'ruleListing';
  if (resemblesGroup(node) || (isNamed && has('rules'))) return 'ruleGroup';

  const isAlertmanager = isNamed
    ? has('route', 'receivers', 'inhibit_rules')
    : field(field(node, 'route'), 'receiver') ||
      itemsOf(field(node, 'receivers')).some((receiver) => field(receiver, 'name'));
  return isAlertmanager ? 'alertmanagerFile' : 'unknown';
}

function resemblesTest(node: YamlNode): boolean {
  return entriesOf(node).some(({ key }) => TEST_KEYS.includes(key.text));
}

function resemblesGroup(node: YamlNode): boolean {
  const rules = entriesOf(node).find(({ key }) => key.text === 'rules')?.value;
  if (!rules) return false;
  if (itemsOf(rules).length === 0) return rules.kind !== 'map' && Boolean(field(node, 'name'));
  return itemsOf(rules).some((rule) => ['expr', 'alert', 'record'].some((key) => field(rule, key)));
}
