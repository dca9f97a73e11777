import {
  type CheckOptions,
  checkRuleGroup,
  checkRulerNamespace,
  errorAt,
  type FieldPath,
  type Finding,
  isError,
  nestFindings,
} from '@crossplane-cortex/formats';
import type { Document } from '../input/document.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import { readRuleGroups, type WrittenGroup } from '../input/rule-groups.ts';
import type { Source } from '../input/source.ts';
import { checkIgnoreAnnotation } from '../report/ignore.ts';
import { lineAndColumnAt } from '../report/lines.ts';
import { locate, locateField } from '../report/locate.ts';

type FirstUse = { readonly document: Document; readonly path: FieldPath };

/** Checks documents in Prometheus's and Cortex's rule forms, and remembers each file's names. */
export class RuleChecker {
  readonly #options: CheckOptions;
  readonly #names = new Map<Source, Map<string, FirstUse>>();

  constructor(options: CheckOptions) {
    this.#options = options;
  }

  check(document: Document, onGroup: () => void): LocatedFinding[] {
    const { groups, findings } = readRuleGroups(document);
    const contentFindings = groups.flatMap((written) => {
      onGroup();
      return [...this.#checkGroup(written), ...this.#checkUnique(document, written)];
    });
    // What could not be read looks absent to the checks, and needs no second finding.
    const unread = new Set(findings.filter(isError).map(({ path }) => JSON.stringify(path)));
    const isRead = ({ path }: Finding): boolean =>
      unread.size === 0 || !path.some((_, at) => unread.has(JSON.stringify(path.slice(0, at + 1))));
    const all = [
      ...findings,
      ...checkNamespaces(document, groups),
      ...contentFindings.filter(isRead),
    ];
    return [...checkIgnoreAnnotation(document), ...all.map((finding) => locate(document, finding))];
  }

  #checkGroup({ group, path, ruleIndexes }: WrittenGroup): Finding[] {
    const findings = checkRuleGroup(group, this.#options).map((finding) => {
      const [list, index, ...rest] = finding.path;
      if (list !== 'rules' || typeof index !== 'number') return finding;
      return { ...finding, path: [list, ruleIndexes[index] ?? index, ...rest] };
    });
    return nestFindings(path, findings);
  }

  #checkUnique(document: Document, { group, namespace, path }: WrittenGroup): Finding[] {
    const names = this.#names.get(document.source) ?? new Map<string, FirstUse>();
    this.#names.set(document.source, names);
    const key = JSON.stringify([namespace, group.name]);
    const first = names.get(key);
    if (!first) names.set(key, { document, path });
    if (!first || group.name === '') return [];
    const { line } = lineAndColumnAt(locateField(first.document, [...first.path, 'name']));
    const message = `the group on line ${line} has this name too, and Cortex would keep only one; rename or join them`;
    return [errorAt('duplicate-group', [...path, 'name'], message)];
  }
}

function checkNamespaces({ form }: Document, groups: readonly WrittenGroup[]): Finding[] {
  if (form === 'prometheusRule') return [];
  return [...new Set(groups.flatMap(({ namespace }) => namespace ?? []))].flatMap((namespace) =>
    nestFindings([form === 'ruleFile' ? 'namespace' : namespace], checkRulerNamespace(namespace)),
  );
}
