import type {
  Binary,
  Call,
  Expression,
  Label,
  LabelClause,
  Matcher,
  NumberLiteral,
  Selector,
  StringLiteral,
  Suffix,
} from './ast.ts';
import { FUNCTIONS } from './functions.ts';
import { parseTokens, type SyntaxNode } from './grammar.ts';
import { readNumber } from './numbers.ts';
import { scan } from './scan.ts';
import { readString } from './strings.ts';
import { type SourceRange, SyntaxProblem, type Token } from './token.ts';

const MAX_LENGTH = 262_144;

/** Nodes whose first child is an expression. A chain of them can be thousands long. */
const LINKS = new Set([
  'BinaryExpr',
  'MatrixSelector',
  'SubqueryExpr',
  'OffsetExpr',
  'StepInvariantExpr',
]);

/** Throws a `SyntaxProblem` for text that is not an expression. */
export function parsePromql(source: string): Expression {
  if (source.length > MAX_LENGTH) {
    throw new SyntaxProblem(
      0,
      `longer than the limit of ${MAX_LENGTH} characters; split it with recording rules`,
      'limit-exceeded',
    );
  }
  const tokens = scan(source);
  if (tokens.length === 0) throw new SyntaxProblem(0, 'the expression is empty; write a query');
  return new Builder(tokens).expression(present(parseTokens(tokens).children[0]));
}

class Builder {
  readonly #tokenAt: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.#tokenAt = tokens;
  }

  expression(node: SyntaxNode): Expression {
    if (!LINKS.has(node.name)) return this.#operand(node);
    const links: SyntaxNode[] = [];
    let first = node;
    for (; LINKS.has(first.name); first = present(first.children[0])) links.push(first);
    return links.reduceRight(
      (left, link) =>
        link.name === 'BinaryExpr'
          ? this.#binary(left, link)
          : withSuffix(left, this.#suffix(link)),
      this.#operand(first),
    );
  }

  #operand(node: SyntaxNode): Expression {
    switch (node.name) {
      case 'VectorSelector':
        return this.#selector(node);
      case 'NumberDurationLiteral':
        return this.#number(node);
      case 'StringLiteral':
        return stringLiteral(this.#first(node));
      case 'FunctionCall':
      case 'AggregateExpr':
        return this.#call(node);
      default: {
        const operand = this.expression(present(node.children.at(-1)));
        const kind = node.name === 'UnaryExpr' ? 'signed' : 'parentheses';
        const isNegative = this.#first(node).text === '-';
        return { kind, type: operand.type, isNegative, operand, ...this.#range(node) };
      }
    }
  }

  #selector(node: SyntaxNode): Selector {
    const first = this.#first(node);
    const last = present(node.children.at(-1));
    const braces = last.name === 'LabelMatchers' ? last : undefined;
    return {
      kind: 'selector',
      type: 'instant vector',
      metric: first.kind === 'metric' ? first.text : undefined,
      braces: braces && this.#range(braces),
      matchers: braces ? braces.children.map((child) => this.#matcher(child)) : [],
      from: first.from,
      to: this.#last(node).to,
    };
  }

  #matcher(node: SyntaxNode): Matcher {
    const [name, operator, value] = this.#tokens(node);
    const operand = stringLiteral(present(value ?? name));
    return {
      // A string on its own is the metric's name.
      label: value ? label(present(name)).value : '__name__',
      operator: operator?.text ?? '=',
      operand,
      from: present(name).from,
      to: operand.to,
    };
  }

  #number(node: SyntaxNode): NumberLiteral {
    const token = this.#last(node);
    const { from, text } = this.#first(node);
    const { value, hasUnit } = readNumber(token);
    const signed = text === '-' ? -value : value;
    return { kind: 'number', type: 'scalar', token, value: signed, hasUnit, from, to: token.to };
  }

  #call(node: SyntaxNode): Call {
    const { kind, text: name, from } = this.#first(node);
    const { children } = node;
    const body = present(children.find((child) => child.name === 'FunctionCallBody'));
    const modifier = children.find((child) => child.name === 'AggregateModifier');
    return {
      kind: kind === 'function' ? 'call' : 'aggregation',
      type: kind === 'function' ? FUNCTIONS.get(name)?.result : 'instant vector',
      name,
      args: body.children.map((arg) => this.expression(arg)),
      grouping: this.#labels(modifier),
      isWithout: modifier !== undefined && this.#first(modifier).text === 'without',
      from,
      to: this.#last(node).to,
    };
  }

  #binary(left: Expression, node: SyntaxNode): Binary {
    const [, operator, ...rest] = node.children;
    const right = this.expression(present(rest.pop()));
    const bool = rest.find((child) => child.name === 'BoolModifier');
    const clauses = rest.find((child) => child.name === 'MatchingModifierClause');
    const [matching, matchingLabels, group, groupLabels] = clauses ? clauses.children : [];
    return {
      kind: 'binary',
      type: binaryType(left, right),
      left,
      operator: this.#first(present(operator)),
      bool: bool && this.#first(bool),
      matching: matching && this.#clause(matching, matchingLabels),
      group: group && this.#clause(group, groupLabels),
      right,
      from: left.from,
      to: right.to,
    };
  }

  #clause(keyword: SyntaxNode, list: SyntaxNode | undefined): LabelClause {
    return { keyword: this.#first(keyword), labels: this.#labels(list) };
  }

  #labels(node: SyntaxNode | undefined): Label[] {
    const tokens = node ? this.#tokens(node) : [];
    return tokens.filter(({ kind }) => kind === 'label' || kind === 'string').map(label);
  }

  #suffix(node: SyntaxNode): Suffix {
    const [operand, ...rest] = node.children;
    const { from } = present(this.#tokenAt[present(operand).to]);
    const { to } = this.#last(node);
    if (node.name === 'StepInvariantExpr') {
      const time = rest.find((child) => child.name === 'NumberDurationLiteral');
      return { kind: '@', time: time && this.#number(time), from, to };
    }
    const durations = rest
      .filter((child) => child.name !== 'Offset')
      .map((child) => this.#tokens(child));
    if (node.name === 'OffsetExpr') return { kind: 'offset', durations, from, to };
    if (node.name === 'MatrixSelector') return { kind: 'range', durations, from, to };
    const colon = present(this.#tokenAt[present(rest[0]).to]);
    return { kind: 'subquery', durations, colon, from, to };
  }

  #tokens({ from, to }: SyntaxNode): Token[] {
    return this.#tokenAt.slice(from, to);
  }

  #first(node: SyntaxNode): Token {
    return present(this.#tokenAt[node.from]);
  }

  #last(node: SyntaxNode): Token {
    return present(this.#tokenAt[node.to - 1]);
  }

  #range(node: SyntaxNode): SourceRange {
    return { from: this.#first(node).from, to: this.#last(node).to };
  }
}

/** The grammar reads `a + b[5m]` as `(a + b)[5m]`, but the suffix belongs to the last operand. */
function withSuffix(node: Expression, suffix: Suffix): Expression {
  const { from } = node;
  const { to } = suffix;
  if (node.kind === 'binary') {
    const right = withSuffix(node.right, suffix);
    return { ...node, type: binaryType(node.left, right), right, to };
  }
  if (node.kind === 'signed') {
    const operand = withSuffix(node.operand, suffix);
    return { ...node, type: operand.type, operand, to };
  }
  const type = suffix.kind === 'range' || suffix.kind === 'subquery' ? 'range vector' : node.type;
  if (node.kind === 'suffixed') return { ...node, type, suffixes: [...node.suffixes, suffix], to };
  return { kind: 'suffixed', type, operand: node, suffixes: [suffix], from, to };
}

function binaryType(left: Expression, right: Expression): Expression['type'] {
  if (!left.type || !right.type) return undefined;
  return left.type === 'scalar' && right.type === 'scalar' ? 'scalar' : 'instant vector';
}

function stringLiteral(token: Token): StringLiteral {
  const { value, isUtf8 } = readString(token);
  return { kind: 'string', type: 'string', value, isUtf8, from: token.from, to: token.to };
}

function label(token: Token): Label {
  const { kind, text, from, to } = token;
  if (kind === 'string') return { ...readString(token), quoted: true, from, to };
  return { value: text, isUtf8: true, quoted: false, from, to };
}

/** For the parts that the grammar guarantees. */
function present<Part>(part: Part | undefined): Part {
  if (part === undefined) throw new Error('the PromQL syntax tree is incomplete');
  return part;
}
