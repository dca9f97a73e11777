import type { Binary, Expression } from './ast.ts';
import { conversionAdvice, withArticle } from './check-call.ts';
import { checkLabelList } from './check-labels.ts';
import type { Report } from './report.ts';
import { excerpt, PRECEDENCE_OF, Precedence } from './token.ts';

export function checkBinary(node: Binary, report: Report): void {
  const { left, right, operator, bool, group } = node;
  const precedence = PRECEDENCE_OF.get(operator.text);
  checkOperand(left, operator.text, report);
  checkOperand(right, operator.text, report);
  checkMatching(node, report);

  if (precedence !== Precedence.comparison) {
    if (bool)
      report.error(
        'promql-invalid-modifier',
        bool,
        `bool goes only with a comparison, not with ${operator.text}`,
      );
  } else if (!bool && node.type === 'scalar') {
    report.error(
      'promql-invalid-modifier',
      operator,
      `comparing two scalars needs bool; write ${operator.text} bool, or wrap one side in vector(...)`,
    );
  }

  if (precedence !== Precedence.and && precedence !== Precedence.or) return;
  const scalar = [left, right].find(({ type }) => type === 'scalar');
  if (scalar) {
    report.error(
      'promql-wrong-operand',
      scalar,
      `${operator.text} needs an instant vector on each side, not a scalar; wrap it in vector(...)`,
    );
  }
  if (group) {
    report.error(
      'promql-invalid-modifier',
      group.keyword,
      `${operator.text} always matches many to many; remove ${group.keyword.text}`,
    );
  }
}

export function checkOperand(operand: Expression, operator: string, report: Report): void {
  if (operand.type !== 'string' && operand.type !== 'range vector') return;
  const advice = conversionAdvice(operand, 'instant vector');
  report.error(
    'promql-wrong-operand',
    operand,
    `${operator} needs a scalar or an instant vector, not ${withArticle(operand.type)}${advice}`,
  );
}

function checkMatching({ left, right, matching, group }: Binary, report: Report): void {
  if (!matching) return;
  const { keyword, labels } = matching;
  checkLabelList(labels, report);
  if (labels.length > 0 && (left.type === 'scalar' || right.type === 'scalar')) {
    report.error(
      'promql-invalid-modifier',
      keyword,
      `${keyword.text}(...) needs an instant vector on each side, and a scalar has no labels; remove it`,
    );
  }
  if (!group) return;
  checkLabelList(group.labels, report);
  if (keyword.text !== 'on') return;
  const matched = new Set(labels.map(({ value }) => value));
  for (const label of group.labels.filter(({ value }) => matched.has(value))) {
    report.error(
      'promql-invalid-modifier',
      label,
      `the label ${excerpt(label.value)} is in both on(...) and ${group.keyword.text}(...); remove it from one`,
    );
  }
}
