import type {
  CortexClient,
  RuleGroupHealth,
  RuleGroupLister,
} from '@crossplane-cortex/cortex-client';
import { groupKey } from '@crossplane-cortex/settings';
import { type PollResult, tryRead, WHOLE_ANSWER } from '../../session/feed.ts';
import { perSession, type Session } from '../../session/session.ts';
import { type GroupHealth, summarizeHealth } from './health.ts';
import { readInParts, type SmallerReads } from './smaller-reads.ts';
import { type GroupSummary, summarize } from './summary.ts';
import { Superseded } from './superseded.ts';

const lastListed = perSession((): { groups?: ReadonlyMap<string, GroupSummary> } => ({}));

/** The groups that Cortex stores, by `groupKey`. */
export const ruleGroupFeed = perSession((session) => {
  const { client, signal } = session;
  const list = client.createRuleGroupLister(summarize);
  let inParts: SmallerReads<GroupSummary> | undefined;
  return session.feed('ruler', async (keys): Promise<PollResult<GroupSummary>> => {
    const { value: namespaces, error } = await tryRead(() => list({ signal }));
    if (error) {
      inParts ??= smallerReads(session);
      return readInParts(inParts, keys, error);
    }
    inParts = undefined;
    const summaries = new Map<string, GroupSummary>();
    for (const [namespace, groups] of namespaces ?? []) {
      for (const group of groups)
        summaries.set(groupKey({ namespace, groupName: group.name }), group);
    }
    session.noteListed(summaries.size);
    lastListed(session).groups = summaries;
    return lookUpIn(summaries);
  });
});

/** How the groups that the ruler has loaded evaluate, by `groupKey`. */
export const healthFeed = perSession((session) => {
  const { client, signal } = session;
  const superseded = new Superseded();
  const entry = ({ namespace, name, rules }: RuleGroupHealth): [string, GroupHealth] => [
    groupKey({ namespace, groupName: name }),
    summarizeHealth(rules),
  ];
  const feed = session.feed('ruler', async (): Promise<PollResult<GroupHealth>> => {
    const { value: groups = [], error } = await tryRead(() =>
      client.mapRuleHealth(entry, { signal }),
    );
    if (error) return () => ({ error });
    return lookUpIn(
      new Map(groups.filter(([key, health]) => !superseded.isStillLoaded(key, health))),
    );
  });
  return { feed, superseded };
});

/** What the tenant's rules record, whoever wrote them, as of the last poll that listed them all. */
export async function recordedMetrics(session: Session): Promise<string[]> {
  await ruleGroupFeed(session).load(WHOLE_ANSWER);
  return [...(lastListed(session).groups?.values() ?? [])].flatMap(({ recorded }) => recorded);
}

export async function readGroup(
  client: CortexClient,
  { namespace, groupName }: { namespace: string; groupName: string },
  signal: AbortSignal,
): Promise<GroupSummary | undefined> {
  const group = await client.getRuleGroup(namespace, groupName, { signal });
  return group && summarize(group);
}

function smallerReads({ client, signal }: Session): SmallerReads<GroupSummary> {
  // Kept from poll to poll, since a lister parses only the groups that have changed.
  const listers = new Map<string, RuleGroupLister<GroupSummary>>();
  return {
    listNamespace: async (namespace) => {
      const list = listers.get(namespace) ?? client.createRuleGroupLister(summarize, namespace);
      listers.set(namespace, list);
      return (await list({ signal })).get(namespace) ?? [];
    },
    readGroup: (namespace, groupName) => readGroup(client, { namespace, groupName }, signal),
  };
}

/** A function of its own, so that the closure holds the summaries and not the whole answer. */
function lookUpIn<Value>(values: ReadonlyMap<string, Value>): PollResult<Value> {
  return (key) => ({ value: values.get(key) });
}
