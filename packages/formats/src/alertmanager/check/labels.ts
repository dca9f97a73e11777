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

export function checkLabelName(scalar: Scalar, { report }: Context): string | undefined {
  if (scalar.text === '') return 'a label name cannot be empty';
  if (!LABEL_NAME_PATTERN.test(scalar.text)) {
    report.requires(scalar, 'this label name', { ...UTF8_NAMES, advice: `use ${LABEL_NAME_RULE}` });
  }
  return undefined;
}

export function checkRegex({ text }: Scalar): string | undefined {
  return anchoredRegexProblem(text);
}

export function checkMatchers(scalar: Scalar, context: Context): string | undefined {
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
