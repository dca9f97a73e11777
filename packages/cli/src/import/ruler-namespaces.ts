import { extname, sep } from 'node:path';
import { groupBy } from '@crossplane-cortex/formats';
import type { Document } from '../input/document.ts';
import { namespaceFromFile, readRuleGroups } from '../input/rule-groups.ts';
import type { Source } from '../input/source.ts';

interface FileNamespaces {
  readonly namespaces: ReadonlyMap<Source, string>;
  readonly warnings: readonly string[];
}

/**
 * The ruler namespace for each file's groups that name none. It is the file's name, as in cortextool.
 * Prometheus keeps every file's groups apart, so where two would be one, the folders are added.
 */
export function namespacesFromFiles(documents: readonly Document[]): FileNamespaces {
  const namespaces = new Map<Source, string>();
  const uses = documents.flatMap((document) => {
    const { source } = document;
    const ofFile = namespaceFromFile(document);
    if (ofFile) namespaces.set(source, ofFile);
    return readRuleGroups(document).groups.map(({ group, namespace }) => ({
      source,
      key: JSON.stringify([namespace ?? ofFile, group.name]),
      canMove: namespace === undefined && ofFile !== undefined,
    }));
  });
  const clashing = [...groupBy(uses, ({ key }) => key).values()]
    .filter((same) => same.some(({ source }) => source !== same[0]?.source))
    .flatMap((same) => same.filter(({ canMove }) => canMove).map(({ source }) => source));
  const moved = [...new Set(clashing)];
  const warnings = moved.map((source) => {
    const [before, after] = [namespaces.get(source), longerName(source, moved)];
    namespaces.set(source, after);
    return `${source.name} gets the ruler namespace ${after}, since another file has a group of the same name in ${before}`;
  });
  return { namespaces, warnings };
}

/** The shortest end of the path that no other has, such as team-a.bgp for team-a/bgp.yaml. */
function longerName(source: Source, all: readonly Source[]): string {
  const stepsOf = ({ path = '' }: Source): string[] =>
    path.slice(0, path.length - extname(path).length).split(sep);
  const end = (of: Source, length: number): string => stepsOf(of).slice(-length).join('.');
  for (let length = 2; length < stepsOf(source).length; length++) {
    const name = end(source, length);
    if (all.every((other) => other === source || end(other, length) !== name)) return name;
  }
  return end(source, 2) + extname(source.path ?? '');
}
