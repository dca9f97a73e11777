import { UTF8_NAMES } from '../../cortex-version.ts';
import { LABEL_NAME_PATTERN } from '../../name-patterns.ts';
import {
  anchoredRegexProblem,
  type Matcher,
  parseClassicMatchers,
  parseMatchers,
} from '../matchers.ts';
import { LABEL_NAME_RULE } from './keys.ts';
import type { Context, Scalar } from './value.ts';

/** Roughly the characters of all regular expressions together, with repetitions written out. */
export const REGEX_BUDGET = 4_000_000;

export function checkLabelName(scalar: Scalar, { report }: Context): string | undefined {
  if (scalar.text === '') return 'a label name cannot be empty';
  if (!LABEL_NAME_PATTERN.test(scalar.text)) {
    report.requires(scalar, 'this label name', { ...UTF8_NAMES, advice: `use ${LABEL_NAME_RULE}` });
  }
  return undefined;
}

export function checkRegex(scalar: Scalar, context: Context): string | undefined {
  return canAfford(scalar, context) ? anchoredRegexProblem(scalar.text) : undefined;
}

export function checkMatchers(scalar: Scalar, context: Context): string | undefined {
  if (scalar.text.includes('~') && !canAfford(scalar, context)) return undefined;
  const classic = parseClassicMatchers(scalar.text);
  if (Array.isArray(classic)) {
    const slip = classic.map(slipIn).find(Boolean);
    if (slip) context.report.warn('misread-matcher', scalar, slip);
    return undefined;
  }
  const either = parseMatchers(scalar.text);
  if (!Array.isArray(either)) return either.problem;
  context.report.requires(scalar, 'this matcher', { ...UTF8_NAMES, advice: classic.problem });
  return undefined;
}

function slipIn({ operator, value }: Matcher): string | undefined {
  if (/^'.*'$/s.test(value)) return 'single quotes become part of the value; use double quotes';
  if (operator === '=' && value.startsWith('=')) {
    return 'the second = becomes part of the value; write one';
  }
  return undefined;
}

function canAfford(scalar: Scalar, context: Context): boolean {
  if (context.regexBudget < 0) return false;
  const { text } = scalar;
  const counts = [...text.matchAll(/(\)?)\{(?:\d+,)?(\d+),?\}/g)].map(([, group, count]) => ({
    ofGroup: Boolean(group),
    count: Math.min(Math.max(Number(count), 1), 1000),
  }));
  const length = counts.reduce((sum, { count }) => sum + count, text.length);
  const copies = counts.reduce((all, { ofGroup, count }) => (ofGroup ? all * count : all), 1);
  context.regexBudget -= length * Math.min(copies, 1000);
  if (context.regexBudget >= 0) return true;
  context.report.warn(
    'limit-exceeded',
    scalar,
    'the regular expressions from here on are too large to be checked',
  );
  return false;
}
