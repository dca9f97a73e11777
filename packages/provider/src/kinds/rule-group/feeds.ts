import type { CortexClient, CortexError, RuleGroupHealth } from '@crossplane-cortex/cortex-client';
import { groupKey, mayBeOneBadGroup } from '@crossplane-cortex/settings';
import { z } from 'zod';
import { type PollResult, type Reading, tryRead, WHOLE_ANSWER } from '../../session/feed.ts';
import { perSession, type Session } from '../../session/session.ts';
import { type GroupHealth, summarizeHealth } from './health.ts';
import { type GroupSummary, summarize } from './summary.ts';
import { Superseded } from './superseded.ts';

/** If this many single reads fail before one works, the fault is not one group's. */
const HOPELESS_AFTER = 5;

const keyParts = z.tuple([z.string(), z.string()]);

/** The groups that Cortex stores, by `groupKey`. */
export const ruleGroupFeed = perSession((session) => {
  const { client, signal } = session;
  const list = client.createRuleGroupLister(summarize);
  return session.feed('ruler', async (keys): Promise<PollResult<GroupSummary>> => {
    const { value: namespaces, error } = await tryRead(() => list({ signal }));
    if (error)
      return mayBeOneBadGroup(error) ? readOneByOne(session, keys, error) : () => ({ error });
    const summaries = new Map<string, GroupSummary>();
    for (const [namespace, groups] of namespaces ?? []) {
      for (const group of groups)
        summaries.set(groupKey({ namespace, groupName: group.name }), group);
    }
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

export async function readGroup(
  client: CortexClient,
  key: string,
  signal: AbortSignal,
): Promise<GroupSummary | undefined> {
  const [namespace, name] = keyParts.parse(JSON.parse(key));
  const group = await client.getRuleGroup(namespace, name, { signal });
  return group && summarize(group);
}

async function readOneByOne(
  { client, signal }: Session,
  keys: readonly string[],
  error: CortexError,
): Promise<PollResult<GroupSummary>> {
  const readings = new Map<string, Reading<GroupSummary>>();
  let anyWorked = false;
  for (const key of keys.filter((each) => each !== WHOLE_ANSWER)) {
    if (!anyWorked && readings.size === HOPELESS_AFTER) break;
    const reading = await tryRead(() => readGroup(client, key, signal));
    readings.set(key, reading);
    anyWorked ||= !reading.error;
  }
  if (!anyWorked && readings.size > 0) return () => ({ error });
  return (key) => (key === WHOLE_ANSWER ? { error } : readings.get(key));
}

/** A function of its own, so that the closure holds the summaries and not the whole answer. */
function lookUpIn<Value>(values: ReadonlyMap<string, Value>): PollResult<Value> {
  return (key) => ({ value: values.get(key) });
}
