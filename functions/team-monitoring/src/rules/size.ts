import { ruleGroupKind } from '@crossplane-cortex/api';
import {
  checkGroupLimits,
  type Finding,
  promqlSelectors,
  promqlTree,
} from '@crossplane-cortex/formats';
import {
  answerTooLarge,
  childTooLarge,
  MAX_CHILD_BYTES,
  MAX_CONTENT_BYTES,
} from '../limits/answer.ts';
import { storedBytes, structBytes } from '../limits/wire-size.ts';
import { teamLabels } from '../request/labels.ts';
import type { Request } from '../request/monitoring.ts';
import { type PlannedGroup, pathInto } from './planned.ts';
import { matchersText } from './selector.ts';

/** Whether there is room to put the platform's labels on each rule, and its matchers in each selector. */
export function checkRoomToEnforce(
  { input: { labels, matchers }, team }: Request,
  groups: readonly PlannedGroup[],
): Finding | undefined {
  const rules = groups.flatMap(({ group }) => group.rules);
  const perSelector = matchersText(matchers).length;
  let bytes = rules.length * structBytes({ ...labels, ...matchers, ...teamLabels(team) });
  // A selector and what follows it take two characters at least. Only if that many would not fit
  // is it worth parsing the queries to count them.
  const atMost = rules.reduce((sum, { expr }) => sum + (expr.length / 2) * perSelector, bytes);
  for (const { expr } of atMost > 4 * MAX_CONTENT_BYTES ? rules : []) {
    if (bytes > MAX_CONTENT_BYTES) break;
    const tree = promqlTree(expr);
    bytes += tree ? promqlSelectors(tree).length * perSelector : 0;
  }
  return bytes > MAX_CONTENT_BYTES ? answerTooLarge([], bytes) : undefined;
}

/**
 * Whether etcd and the provider would take each group as it now is. `overhead` is the bytes of what
 * its RuleGroup has besides.
 */
export function checkGroupsFit(groups: readonly PlannedGroup[], overhead: number): Finding[] {
  return groups.flatMap((planned) => {
    const { group, isVerbatim } = planned;
    // managedFields names each of the group's labels again.
    const names = Object.keys(group.labels ?? {}).map((name) => `f:${name}:{}`);
    const bytes = overhead + storedBytes([group, names]);
    if (bytes > MAX_CHILD_BYTES) {
      const fix = isVerbatim ? 'split the group' : 'shorten its queries, labels and annotations';
      return childTooLarge(pathInto(planned, 'rules'), ruleGroupKind.kind, bytes, fix);
    }
    const finding = checkGroupLimits(group);
    if (!finding) return [];
    const message = `${isVerbatim ? '' : 'makes a group that '}${finding.message}`;
    return { ...finding, path: pathInto(planned, ...finding.path), message };
  });
}
