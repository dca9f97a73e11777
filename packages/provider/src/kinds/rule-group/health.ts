import type { RuleHealth } from '@crossplane-cortex/cortex-client';
import { digest } from '@crossplane-cortex/formats';
import { hashRuleNames } from './summary.ts';

const MAX_NAMED_RULES = 5;
const MAX_ERROR_LENGTH = 400;

interface RuleFailure {
  readonly index: number;
  readonly name: string;
  readonly error: string;
}

/** What is kept of the ruler's report on a group. */
export interface GroupHealth {
  readonly ruleNamesHash: string;
  readonly definitionHash: string;
  /** False until each rule has run, and while only a backup ruler answers for the group. */
  readonly isEvaluated: boolean;
  readonly failures: readonly RuleFailure[];
}

export function summarizeHealth(rules: readonly RuleHealth[]): GroupHealth {
  return {
    ruleNamesHash: hashRuleNames(rules.map(({ name }) => name)),
    definitionHash: digest(
      JSON.stringify(rules.map(({ health, lastError, ...definition }) => definition)),
    ),
    isEvaluated: rules.every(({ health }) => health !== 'unknown'),
    failures: rules.flatMap(({ name, health, lastError }, index) =>
      health === 'err' ? [{ index, name, error: oneLine(lastError) }] : [],
    ),
  };
}

export function describeFailures({ failures }: GroupHealth): string {
  const lines = failures
    .slice(0, MAX_NAMED_RULES)
    .map(({ index, name, error }) => `rules[${index}] ${name}: ${error}`);
  const others = failures.slice(MAX_NAMED_RULES).map(({ index }) => `rules[${index}]`);
  if (others.length > 0) lines.push(`also failing: ${others.join(', ')}`);
  return lines.join('\n');
}

/**
 * The ruler's errors quote series, times and addresses, which differ at each evaluation. This leaves
 * those out: it changes only with which rules fail, and with the opening words of the errors shown.
 */
export function hashFailures({ failures }: GroupHealth): string {
  const causes = failures.map(({ index, name, error }, position) => {
    const opening = error
      .replace(/["{[(].*/, '')
      .replace(/\S*\d\S*/g, '')
      .slice(0, 100);
    return position < MAX_NAMED_RULES ? [index, name, opening] : [index];
  });
  return digest(JSON.stringify(causes));
}

/** Changes only where status would. */
export function fingerprintHealth(health: GroupHealth): string {
  return `${health.ruleNamesHash} ${health.failures.length > 0 ? hashFailures(health) : health.isEvaluated}`;
}

function oneLine(error: string): string {
  return error.replace(/\s+/g, ' ').slice(0, MAX_ERROR_LENGTH);
}
