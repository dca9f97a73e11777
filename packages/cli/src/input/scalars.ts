import {
  entriesOf,
  type FieldPath,
  type Finding,
  isNull,
  warningAt,
  type YamlNode,
  type YamlScalar,
} from '@crossplane-cortex/formats';

const TRUE = /^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;

/** The number that Go's YAML readers see in unquoted text, if any. */
export function goNumber(text: string): number | undefined {
  if (!/^[-+.\d]/.test(text)) return undefined;
  if (NOT_FINITE.test(text)) return Number.MAX_VALUE;
  const bare = text.replaceAll('_', '');
  const [, sign, digits] = INTEGER.exec(bare) ?? [];
  if (digits) return (sign === '-' ? -1 : 1) * Number(digits.replace(/^0(?=\d)/, '0o'));
  return FLOAT.test(bare) && Number.isFinite(Number(bare)) ? Number(bare) : undefined;
}

/** As kubectl reads it, which is YAML 1.1 without times. */
export function kubernetesScalar({ text, plain, tag }: YamlScalar): string | number | boolean {
  if (!(tag ? /^!!(int|float|bool)$/.test(tag) : plain)) return text;
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : (goNumber(text) ?? text);
}

/** The JSON that the API server gets, without the nulls that it drops. */
export function kubernetesValue(node: YamlNode, path: FieldPath, findings: Finding[]): unknown {
  if (node.kind === 'scalar') return isNull(node) ? null : kubernetesScalar(node);
  if (node.kind === 'list') {
    return node.items.map((item, index) => kubernetesValue(item, [...path, index], findings));
  }
  const entries: [string, unknown][] = [];
  for (const { key, value } of entriesOf(node)) {
    const at = [...path, key.text];
    const name = String(kubernetesScalar(key));
    if (name !== key.text) {
      findings.push(warningAt(at, `Kubernetes reads this key as ${name}; quote it`));
    }
    if (!isNull(value)) entries.push([name, kubernetesValue(value, at, findings)]);
    else if (/^(labels|annotations|scope|matchLabels)$/.test(`${path.at(-1)}`)) {
      const advice = 'write "", or quote text that starts with #';
      findings.push(warningAt(at, `has no value, so Kubernetes drops it; ${advice}`));
    }
  }
  return Object.fromEntries(entries);
}
