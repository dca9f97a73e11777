import { posix } from 'node:path';
import {
  errorAt,
  type Finding,
  field,
  itemsOf,
  mapItems,
  quoted,
  textOf,
  updateField,
  writeYaml,
} from '@crossplane-cortex/formats';
import { readAlertmanagerFile, readUpload } from '../input/alertmanager.ts';
import type { Document } from '../input/document.ts';
import { locate } from '../report/locate.ts';
import type { Content } from './content.ts';

const NO_TEMPLATE =
  'matches no file beside or below this one, so its templates are left out; copy them there, or remove this entry';

/** An Alertmanager config from a file, with its templates, as Cortex takes it. */
export async function readConfig(
  document: Document,
): Promise<Pick<Content, 'alertmanager' | 'findings' | 'warnings'>> {
  if (document.form === 'alertmanagerUpload') {
    const findings: Finding[] = [];
    const alertmanager = readUpload(document.node, findings);
    return { alertmanager, findings: findings.map((each) => locate(document, each)), warnings: [] };
  }
  const { config, templateSources, unmatched } = await readAlertmanagerFile(document);
  const findings = unmatched.map((index) =>
    locate(document, errorAt('unmatched-template-pattern', ['templates', index], NO_TEMPLATE)),
  );
  const templateFiles = Object.fromEntries(
    [...templateSources].map(([name, { text }]) => [name, text.replaceAll('\r\n', '\n')]),
  );
  const warnings = [...templateSources.values()]
    .filter(({ text }) => text.includes('\r\n'))
    .map(({ name }) => `the lines of the template ${name} now end in LF, not CRLF`);
  const patterns = itemsOf(field(document.node, 'templates')).flatMap((each) => textOf(each) ?? []);
  const paths = patterns.filter((pattern) => pattern.includes('/'));
  if (paths.length === 0) return { alertmanager: { config, templateFiles }, findings, warnings };

  const flattened = updateField(document.node, 'templates', (list) =>
    mapItems(list, (item) => (item.kind === 'scalar' ? quoted(posix.basename(item.text)) : item)),
  );
  return {
    alertmanager: { config: writeYaml(flattened), templateFiles },
    findings,
    warnings: [
      ...warnings,
      `Cortex takes no path under templates, so ${paths.join(', ')} became ${paths.map((path) => posix.basename(path)).join(', ')}; the config is rewritten without its comments and anchors`,
    ],
  };
}
