import type { Condition } from '@crossplane-cortex/provider-runtime';
import type { RuleGroupObservation } from '../caches.ts';
import type { Reading } from '../connection/polled.ts';
import type { GroupHealth, GroupSummary } from '../connection/tenant-reads.ts';

export const RULES_HEALTHY = 'RulesHealthy';

const MAX_NAMED_RULES = 5;
const MAX_ERROR_LENGTH = 400;

interface HealthReport {
  readonly status: RuleGroupObservation['status'];
  readonly condition: Condition;
}

/** `previous` is the condition now in status, whose wording is kept while it means the same. */
export function judgeHealth(
  stored: GroupSummary,
  { value: loaded, error }: Reading<GroupHealth>,
  previous: Condition | undefined,
): HealthReport {
  const type = RULES_HEALTHY;
  if (error) {
    const { message } = error;
    return {
      status: 'Unknown',
      condition: { type, status: 'Unknown', reason: 'HealthUnavailable', message },
    };
  }
  if (loaded?.ruleNamesHash !== stored.ruleNamesHash) {
    const message = 'The ruler has not loaded this version yet';
    return {
      status: 'Pending',
      condition: { type, status: 'Unknown', reason: 'NotLoaded', message },
    };
  }
  if (loaded.failures.length === 0) {
    return { status: 'Active', condition: { type, status: 'True', reason: 'NoFailures' } };
  }
  const latest = describeFailures(loaded);
  const message =
    previous?.message && gist(previous.message) === gist(latest) ? previous.message : latest;
  return {
    status: 'Failing',
    condition: { type, status: 'False', reason: 'EvaluationFailed', message },
  };
}

/** Changes only where the report would. */
export function fingerprintHealth(health: GroupHealth): string {
  return `${health.ruleNamesHash} ${gist(describeFailures(health))}`;
}

function describeFailures({ failures }: GroupHealth): string {
  const named = failures
    .slice(0, MAX_NAMED_RULES)
    .map(({ index, name, error }) => `rules[${index}] ${name}: ${oneLine(error)}`);
  const others = failures.slice(MAX_NAMED_RULES).map(({ index }) => `rules[${index}]`);
  return [...named, ...(others.length > 0 ? [`also failing: ${others.join(', ')}`] : [])].join(
    '\n',
  );
}

function oneLine(error: string): string {
  return error.replace(/\s+/g, ' ').slice(0, MAX_ERROR_LENGTH);
}

/**
 * The ruler's errors quote series, times and addresses, which differ at each evaluation. What is
 * left without them: which rules fail, and the opening words of each error.
 */
function gist(message: string): string {
  return message
    .split('\n')
    .map((line) => {
      const [rule, ...error] = line.split(': ');
      if (rule === 'also failing') return line;
      const opening = error.join(': ').replace(/["{[(].*/, '');
      return `${rule} ${opening.replace(/\S*\d\S*/g, '').slice(0, 100)}`;
    })
    .join('\n');
}
