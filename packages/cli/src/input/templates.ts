import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { compareText, matchesGlob } from '@crossplane-cortex/formats';
import { describeError, Failure } from '../io.ts';
import { readFileText, type Source } from './source.ts';

const MAX_STEPS = 8;
/** Links can make a folder its own child, and each step of a pattern then multiplies the paths. */
const MAX_PATHS = 10_000;

/**
 * The files that an entry of an Alertmanager config's `templates` stands for, by their names. This looks
 * only beside and below the config, so that a config cannot pull in any file at all.
 */
export async function findTemplates(config: Source, pattern: string): Promise<[string, Source][]> {
  if (config.path === undefined) return [];
  const root = dirname(config.path);
  for (const steps of placesFor(pattern)) {
    const found: [string, Source][] = [];
    for (const below of await expandSteps(root, steps)) {
      const [name, path] = [join(dirname(config.name), below), join(root, below)];
      const template = path === config.path ? undefined : await readTemplate(name, path);
      if (template) found.push([basename(below), template]);
    }
    if (found.length > 0) return found;
  }
  return [];
}

/**
 * A path such as /etc/alertmanager/templates/a.tmpl is where a container mounts the files. In a
 * repository they are at some end of that path, so each is tried, the longest first.
 */
function placesFor(pattern: string): string[][] {
  const steps = pattern.split('/').filter((step) => step !== '' && step !== '.');
  if (!pattern.startsWith('/') && !steps.includes('..')) return [steps];
  const end = steps.slice(steps.lastIndexOf('..') + 1).slice(-MAX_STEPS);
  return end.map((_, start) => end.slice(start));
}

async function expandSteps(root: string, steps: readonly string[]): Promise<string[]> {
  let paths = [''];
  for (const step of steps) {
    const next: string[] = [];
    for (const path of paths) {
      const names = await readdir(join(root, path)).catch(() => []);
      const matching = names.filter((name) => matchesGlob(step, name)).sort(compareText);
      next.push(...matching.map((name) => join(path, name)));
      if (next.length > MAX_PATHS) {
        throw new Failure(`an entry of templates matches over ${MAX_PATHS} files; narrow it`);
      }
    }
    paths = next;
  }
  return paths;
}

async function readTemplate(name: string, path: string): Promise<Source | undefined> {
  try {
    if (!(await stat(path)).isFile()) return undefined;
    const { text, undecodableAt } = await readFileText(path);
    if (undecodableAt !== undefined) throw new Failure('it is not UTF-8 text');
    return { name, path, isNamed: false, isTemplate: true, text };
  } catch (error) {
    throw new Failure(`cannot read the template ${name}: ${describeError(error)}`);
  }
}
