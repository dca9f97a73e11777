import {
  type AlertmanagerDocument,
  type CheckOptions,
  checkAlertmanagerConfig,
  type Finding,
  warningAt,
} from '@crossplane-cortex/formats';
import { readAlertmanagerFile, readUpload } from '../input/alertmanager.ts';
import type { Document } from '../input/document.ts';
import { type LocatedFinding, locateAt } from '../input/located-finding.ts';
import { locate } from '../report/locate.ts';

const NOT_ALONE =
  "Alertmanager reads only a file's first document; give this config a file of its own";

export async function checkAlertmanagerFile(
  document: Document,
  options: CheckOptions,
): Promise<LocatedFinding[]> {
  const file = await readAlertmanagerFile(document);
  const findings = checkPlain(file, options).map(({ innerPath = [], ...finding }) => {
    const { path, position } = finding;
    const offset = position?.offset ?? 0;
    const template = path[0] === 'templateFiles' && file.templateSources.get(`${path[1]}`);
    if (template) return locateAt(template, offset, { ...finding, path: [] });
    // The config is the whole document here, and not the value of a field.
    return locateAt(document.source, file.offset + offset, { ...finding, path: innerPath });
  });
  if (document.isAlone) return findings;
  return [...findings, locate(document, warningAt('extra-document', [], NOT_ALONE))];
}

export function checkUpload(document: Document, options: CheckOptions): LocatedFinding[] {
  const findings: Finding[] = [];
  const upload = readUpload(document.node, findings);
  for (const finding of upload ? checkPlain(upload, options) : []) {
    const [first, ...rest] = finding.path;
    const name = first === 'templateFiles' ? 'template_files' : 'alertmanager_config';
    findings.push({ ...finding, path: [name, ...rest] });
  }
  return findings.map((finding) => locate(document, finding));
}

function checkPlain(
  { config, templateFiles }: AlertmanagerDocument,
  options: CheckOptions,
): Finding[] {
  const source = { alertmanagerConfig: config, templateFiles };
  return checkAlertmanagerConfig(source, { ...options, listsTemplateFiles: false });
}
