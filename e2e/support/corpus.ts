import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';

/** Public data that is not part of the project. Tests that need it are skipped without it. */
export const corpusDir = process.env.CORPUS_DIR;

function realRuleFiles() {
  return ['kube-prometheus', 'awesome-prometheus-alerts'].flatMap((folder) =>
    readdirSync(join(corpusDir, folder)).map((file) => ({
      file,
      path: join(corpusDir, folder, file),
    })),
  );
}

/** Every group that has rules. */
export function realRuleGroups() {
  return realRuleFiles().flatMap(({ file, path }) => {
    const document = load(readFileSync(path, 'utf8'));
    const { groups } = document.spec ?? document;
    return groups.filter(({ rules }) => rules?.length).map((group) => ({ file, ...group }));
  });
}
