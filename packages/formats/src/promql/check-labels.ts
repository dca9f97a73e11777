import { LABEL_NAME_PATTERN } from '../name-patterns.ts';
import { matchesWhole, regexProblem } from '../regex.ts';
import type { Label, Matcher, Selector } from './ast.ts';
import { FEATURES } from './features.ts';
import { isCompiled } from './patterns.ts';
import type { Report } from './report.ts';
import { excerpt } from './token.ts';

/** Whether a label name can be written without quotes, and is valid in every release. */
export function isPlainLabelName(name: string): boolean {
  return LABEL_NAME_PATTERN.test(name);
}

/** The labels of `by`, `without`, `on`, `ignoring`, `group_left` or `group_right`. */
export function checkLabelList(labels: readonly Label[], report: Report): void {
  for (const label of labels) {
    if (label.value === '' || !label.isUtf8) {
      report.error('invalid-name', label, 'a label name must be UTF-8 text, and not empty');
    } else if (!label.quoted && label.value.toLowerCase() === 'without') {
      report.error(
        'reserved-name',
        label,
        'without is a reserved word here; put the label name in quotes',
      );
    } else if (!isPlainLabelName(label.value)) {
      report.uses(label, FEATURES.utf8GroupingLabel);
    } else if (label.quoted) {
      report.uses(label, FEATURES.quotedGroupingLabel);
    }
  }
}

export function checkSelector(selector: Selector, mayMatchAll: boolean, report: Report): void {
  const { metric, matchers } = selector;
  let isReadable = true;
  for (const matcher of matchers) {
    const problem = matcher.operator.endsWith('~') ? patternProblem(matcher, report) : undefined;
    if (problem !== undefined) {
      isReadable = false;
      report.error(
        'invalid-regex',
        matcher.operand,
        `invalid regular expression for ${excerpt(matcher.label)}: ${problem}`,
      );
    }
    if (metric !== undefined && matcher.label === '__name__') {
      report.error(
        'promql-invalid-selector',
        matcher,
        `the metric is already named ${excerpt(metric)}; remove one name, or write a label as label="value"`,
      );
    }
  }
  if (metric === undefined && isReadable && !mayMatchAll && matchers.every(matchesEmpty)) {
    report.error(
      'promql-invalid-selector',
      selector,
      'a selector needs a metric name, or a matcher that an empty value does not satisfy, such as job=~".+"',
    );
  }
}

function patternProblem({ operand }: Matcher, report: Report): string | undefined {
  const { value, isUtf8 } = operand;
  if (!isCompiled(value)) return undefined;
  if (!isUtf8) return 'invalid UTF-8';
  report.countPattern(operand, value);
  const problem = regexProblem(value);
  return problem && value.startsWith('*') ? `${problem}; write .* for any text` : problem;
}

function matchesEmpty({ operator, operand: { value } }: Matcher): boolean {
  const matches = operator.endsWith('~') ? matchesWhole(value, '') : value === '';
  return matches !== operator.startsWith('!');
}
