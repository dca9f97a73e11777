import { readdir, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, posix } from 'node:path';
import { parseStrictly } from '@crossplane-cortex/api';
import {
  type AlertmanagerDocument,
  compareText,
  type Finding,
  field,
  isNull,
  itemsOf,
  matchesGlob,
  textOf,
  type YamlNode,
} from '@crossplane-cortex/formats';
import { z } from 'zod';
import { describeError, Failure } from '../io.ts';
import type { Document } from './document.ts';
import { prometheusEntries } from './entries.ts';
import { readFileText, type Source } from './source.ts';

const upload = z.strictObject({
  alertmanager_config: z.string(),
  template_files: z.record(z.string(), z.string()).optional(),
});

/** A plain Alertmanager file, with the templates that it lists. */
interface AlertmanagerFile extends AlertmanagerDocument {
  /** Where `config` starts in the file. */
  readonly offset: number;
  readonly templateSources: ReadonlyMap<string, Source>;
}

/** The body of Cortex's `POST /api/v1/alerts`. */
export function readUpload(node: YamlNode, findings: Finding[]): AlertmanagerDocument | undefined {
  const body = parseStrictly(upload, asText(node), [], findings);
  return body && { config: body.alertmanager_config, templateFiles: body.template_files ?? {} };
}

function asText(node: YamlNode): unknown {
  if (node.kind === 'scalar') return isNull(node) ? undefined : node.text;
  if (node.kind === 'list') return node.items.map(asText);
  return Object.fromEntries(
    prometheusEntries(node).map(({ key, value }) => [key.text, asText(value)]),
  );
}

/** Throws Failure where a template cannot be read. */
export async function readAlertmanagerFile(document: Document): Promise<AlertmanagerFile> {
  const { source, node } = document;
  const templateSources = new Map<string, Source>();
  for (const pattern of itemsOf(field(node, 'templates'))) {
    for (const [name, template] of await findTemplates(source, textOf(pattern) ?? '')) {
      const other = templateSources.get(name);
      if (other && other.text !== template.text) {
        const clash = `${other.name} and ${template.name} would have one name in Cortex`;
        throw new Failure(`the templates ${clash}; rename one`);
      }
      templateSources.set(name, template);
    }
  }
  // With the empty documents around it, which matter to Alertmanager.
  const { text, start } = document.isAlone ? { text: source.text, start: 0 } : document;
  return {
    config: text,
    templateFiles: Object.fromEntries([...templateSources].map(([name, { text }]) => [name, text])),
    offset: start,
    templateSources,
  };
}

/** Looks only beside and below the config, so that a config cannot pull in any file at all. */
async function findTemplates(config: Source, pattern: string): Promise<[string, Source][]> {
  if (config.path === undefined) return [];
  const written = posix.dirname(pattern);
  const isBelow = !isAbsolute(written) && !written.split(/[/\\]/).includes('..');
  const folder = isBelow ? written : '.';
  const found: [string, Source][] = [];
  const names = await readdir(join(dirname(config.path), folder)).catch(() => []);
  for (const fileName of names.sort(compareText)) {
    const path = join(dirname(config.path), folder, fileName);
    if (path === config.path || !matchesGlob(posix.basename(pattern), fileName)) continue;
    const name = join(dirname(config.name), folder, fileName);
    try {
      if (!(await stat(path)).isFile()) continue;
      const { text, undecodableAt } = await readFileText(path);
      if (undecodableAt !== undefined) throw new Failure('it is not UTF-8 text');
      found.push([fileName, { name, path, isNamed: false, isTemplate: true, text }]);
    } catch (error) {
      throw new Failure(`cannot read the template ${name}: ${describeError(error)}`);
    }
  }
  return found;
}
