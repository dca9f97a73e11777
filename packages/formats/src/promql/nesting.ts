import { PRECEDENCE_OF, Precedence, SyntaxProblem, type Token } from './token.ts';

/** Lezer gives up at 2,800 open symbols, and each level here takes three at most. */
const MAX_NESTING = 500;
/** Lezer flattens a tree that is deeper than 2,500. A chain is as deep as it is long. */
const MAX_HEIGHT = 2400;

/** What a pair of brackets holds, which decides how its words are read. */
export type Content = 'expression' | 'matchers' | 'grouping' | 'matching' | 'duration';

interface Level {
  readonly opener?: Token;
  readonly content: Content;
  /** The precedences of the operators that still wait for their right side. */
  readonly waiting: number[];
  operators: number;
  tallestChild: number;
}

const CLOSER_OF = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

/** Pairs the brackets, and keeps an expression within the size that the parser can hold. */
export class Nesting {
  readonly #outer: Level[] = [];
  #level: Level = { content: 'expression', waiting: [], operators: 0, tallestChild: 0 };
  #depth = 0;

  get content(): Content {
    return this.#level.content;
  }

  open(opener: Token, content: Content): void {
    this.#outer.push(this.#level);
    this.#level = { opener, content, waiting: [], operators: 0, tallestChild: 0 };
    this.#deepen(opener);
  }

  close(closer: Token): void {
    const { opener, waiting, operators, tallestChild } = this.#level;
    const outer = this.#outer.pop();
    if (!opener || !outer) {
      throw new SyntaxProblem(
        closer.from,
        `this ${closer.text} closes nothing; remove it, or add the opening bracket`,
      );
    }
    const expected = CLOSER_OF.get(opener.text);
    if (closer.text !== expected) {
      throw new SyntaxProblem(
        closer.from,
        `unclosed ${opener.text}; add ${expected} before this ${closer.text}`,
      );
    }
    this.#level = outer;
    this.#depth -= 1 + waiting.length;
    outer.tallestChild = Math.max(outer.tallestChild, operators + tallestChild + 2);
    this.#checkHeight(closer);
  }

  addOperator(token: Token): void {
    const { waiting } = this.#level;
    const isSign = token.kind === 'sign';
    const precedence = isSign ? Precedence.product : (PRECEDENCE_OF.get(token.text) ?? 0);
    const bindsLeft = !isSign && precedence !== Precedence.power;
    while (bindsLeft && (waiting.at(-1) ?? 0) >= precedence) {
      waiting.pop();
      this.#depth -= 1;
    }
    waiting.push(precedence);
    this.#deepen(token);
    this.addLink(token);
  }

  /** Counts one more link of a chain: an operator, a range, `offset` or `@`. */
  addLink(token: Token): void {
    this.#level.operators += 1;
    this.#checkHeight(token);
  }

  finish(): void {
    const { opener } = this.#level;
    if (!opener) return;
    const closer = CLOSER_OF.get(opener.text);
    throw new SyntaxProblem(opener.from, `unclosed ${opener.text}; add the matching ${closer}`);
  }

  #deepen({ from }: Token): void {
    this.#depth += 1;
    if (this.#depth <= MAX_NESTING) return;
    throw new SyntaxProblem(
      from,
      `nested deeper than the limit of ${MAX_NESTING} levels; split it with recording rules`,
      'limit-exceeded',
    );
  }

  #checkHeight({ from }: Token): void {
    if (this.#level.operators + this.#level.tallestChild <= MAX_HEIGHT) return;
    throw new SyntaxProblem(
      from,
      `chains more than the limit of ${MAX_HEIGHT} operations; split it with recording rules`,
      'limit-exceeded',
    );
  }
}
