import type { NumberValue } from './numbers.ts';
import type { StringValue } from './strings.ts';
import { PRECEDENCE_OF, Precedence, type SourceRange, type Token } from './token.ts';

export type ValueType = 'scalar' | 'string' | 'instant vector' | 'range vector';

interface Node extends SourceRange {
  /** Missing for a call of an unknown function, so that one mistake gives one finding. */
  readonly type: ValueType | undefined;
}

export interface NumberLiteral extends Node, NumberValue {
  readonly kind: 'number';
  /** Without its sign. */
  readonly token: Token;
}

export interface StringLiteral extends Node, StringValue {
  readonly kind: 'string';
}

export interface Label extends SourceRange, StringValue {
  readonly quoted: boolean;
}

export interface Matcher extends SourceRange {
  readonly label: string;
  readonly operator: string;
  readonly operand: StringLiteral;
}

export interface Selector extends Node {
  readonly kind: 'selector';
  readonly metric: string | undefined;
  readonly braces: SourceRange | undefined;
  readonly matchers: readonly Matcher[];
}

export interface Call extends Node {
  readonly kind: 'call' | 'aggregation';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly grouping: readonly Label[];
  /** The grouping lists the labels to drop, not those to keep. */
  readonly isWithout: boolean;
}

export interface LabelClause {
  readonly keyword: Token;
  readonly labels: readonly Label[];
}

export interface Binary extends Node {
  readonly kind: 'binary';
  readonly left: Expression;
  readonly operator: Token;
  readonly bool: Token | undefined;
  /** `on` or `ignoring`. */
  readonly matching: LabelClause | undefined;
  /** `group_left` or `group_right`. */
  readonly group: LabelClause | undefined;
  readonly right: Expression;
}

interface Wrapper extends Node {
  readonly kind: 'signed' | 'parentheses';
  readonly isNegative: boolean;
  readonly operand: Expression;
}

/** No Cortex computes with durations, so their tokens are all that a check needs. */
export type Duration = readonly Token[];

export type Suffix = SourceRange &
  (
    | { readonly kind: 'range' | 'offset'; readonly durations: readonly Duration[] }
    | { readonly kind: 'subquery'; readonly durations: readonly Duration[]; readonly colon: Token }
    /** `time` is missing for `start()` and `end()`. */
    | { readonly kind: '@'; readonly time: NumberLiteral | undefined }
  );

export interface Suffixed extends Node {
  readonly kind: 'suffixed';
  readonly operand: Expression;
  readonly suffixes: readonly Suffix[];
}

export type Expression =
  NumberLiteral | StringLiteral | Selector | Call | Binary | Wrapper | Suffixed;

/** Every node, each before its children, from left to right. Chains are too deep for recursion. */
export function nodesOf(root: Expression): Expression[] {
  const nodes: Expression[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    switch (node.kind) {
      case 'binary':
        pending.push(node.right, node.left);
        break;
      case 'signed':
      case 'parentheses':
      case 'suffixed':
        pending.push(node.operand);
        break;
      case 'call':
      case 'aggregation':
        for (const arg of node.args.toReversed()) pending.push(arg);
    }
  }
  return nodes;
}

export function withoutParentheses(node: Expression): Expression {
  return node.kind === 'parentheses' ? withoutParentheses(node.operand) : node;
}

export function isComparison({ operator }: Binary): boolean {
  return PRECEDENCE_OF.get(operator.text) === Precedence.comparison;
}
