import type {
  CortexClient,
  RuleGroupHealth,
  RuleGroupLister,
  RuleHealth,
} from '@crossplane-cortex/cortex-client';
import {
  type AlertmanagerDocument,
  canonicalRuleGroup,
  digest,
  hashRuleGroup,
  type RuleGroup,
  type StoredDocument,
  splitDocument,
} from '@crossplane-cortex/formats';
import { z } from 'zod';
import { type Lookup, type Reading, readingOf } from './polled.ts';
import type { Superseded } from './superseded.ts';

/** The key of the thing as a whole: the Alertmanager document, or whether the rules can be read. */
export const WHOLE = '';

/** What is kept of a stored group. The rules themselves would double the provider's memory. */
export interface GroupSummary {
  readonly name: string;
  readonly hash: string;
  /** Of what the ruler would report differently, so not of white space. */
  readonly rulesHash: string;
  readonly ruleCount: number;
  readonly ruleNamesHash: string;
}

export interface GroupHealth {
  readonly ruleNamesHash: string;
  readonly definitionHash: string;
  readonly failures: readonly { index: number; name: string; error: string }[];
}

/** If this many single reads fail before one works, the fault is not one group's. */
const HOPELESS_AFTER = 5;

const keyParts = z.tuple([z.string(), z.string()]);

export function groupKey(namespace: string, name: string): string {
  return JSON.stringify([namespace, name]);
}

export async function readGroup(
  client: CortexClient,
  key: string,
  signal: AbortSignal,
): Promise<GroupSummary | undefined> {
  const [namespace, name] = keyParts.parse(JSON.parse(key));
  const group = await client.getRuleGroup(namespace, name, { signal });
  return group && summarize(group);
}

export async function readGroups(
  client: CortexClient,
  list: RuleGroupLister<GroupSummary>,
  keys: readonly string[],
  signal: AbortSignal,
): Promise<Lookup<GroupSummary>> {
  const { value: namespaces, error } = await readingOf(() => list({ signal }));
  if (!error) {
    const summaries = new Map<string, GroupSummary>();
    for (const [namespace, groups] of namespaces ?? []) {
      for (const group of groups) summaries.set(groupKey(namespace, group.name), group);
    }
    return lookupIn(summaries);
  }
  if (error.status !== 400 && error.kind !== 'InvalidResponse') return () => ({ error });

  // One unreadable group, which need not be ours, fails the whole list.
  const readings = new Map<string, Reading<GroupSummary>>();
  let anyWorked = false;
  for (const key of keys.filter((each) => each !== WHOLE)) {
    if (!anyWorked && readings.size === HOPELESS_AFTER) break;
    const reading = await readingOf(() => readGroup(client, key, signal));
    readings.set(key, reading);
    anyWorked ||= !reading.error;
  }
  if (!anyWorked && readings.size > 0) return () => ({ error });
  return (key) => (key === WHOLE ? { error } : readings.get(key));
}

export async function readHealth(
  client: CortexClient,
  superseded: Superseded,
  signal: AbortSignal,
): Promise<Lookup<GroupHealth>> {
  const project = ({ namespace, name, rules }: RuleGroupHealth): [string, GroupHealth] => [
    groupKey(namespace, name),
    healthOf(rules),
  ];
  const { value: groups = [], error } = await readingOf(() =>
    client.mapRuleHealth(project, { signal }),
  );
  if (error) return () => ({ error });
  return lookupIn(
    new Map(groups.filter(([key, health]) => !superseded.isStillLoaded(key, health))),
  );
}

function healthOf(rules: readonly RuleHealth[]): GroupHealth {
  return {
    ruleNamesHash: hashNames(rules.map(({ name }) => name)),
    definitionHash: digest(
      JSON.stringify(rules.map(({ health, lastError, ...definition }) => definition)),
    ),
    failures: rules.flatMap(({ name, health, lastError }, index) =>
      health === 'err' ? [{ index, name, error: lastError }] : [],
    ),
  };
}

/** Returns a function that takes documents apart, and does so once while the text stays the same. */
export function documentSplitter(): (document: AlertmanagerDocument) => StoredDocument {
  let last: { hash: string; stored: StoredDocument } | undefined;
  return (document) => {
    const hash = digest(JSON.stringify(document));
    if (last?.hash !== hash) last = { hash, stored: splitDocument(document) };
    return last.stored;
  };
}

/** A function of its own, so that the closure holds the summaries and not the whole answer. */
function lookupIn<Value>(values: ReadonlyMap<string, Value>): Lookup<Value> {
  return (key) => ({ value: values.get(key) });
}

export function summarize(group: RuleGroup): GroupSummary {
  const canonical = canonicalRuleGroup(group);
  return {
    // A copy, since a slice of the answer would keep all of it in memory.
    name: Buffer.from(group.name).toString(),
    hash: hashRuleGroup(canonical),
    rulesHash: digest(JSON.stringify(canonical.rules).replace(/\\[nrt]|\s/g, '')),
    ruleCount: group.rules.length,
    ruleNamesHash: hashNames(group.rules.map((rule) => rule.alert || rule.record || '')),
  };
}

function hashNames(names: readonly string[]): string {
  return digest(JSON.stringify(names));
}
