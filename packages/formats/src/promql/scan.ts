import { AGGREGATORS } from './functions.ts';
import { describeStrayText } from './hints.ts';
import { type Content, Nesting } from './nesting.ts';
import { STRING } from './segments.ts';
import { PRECEDENCE_OF, SyntaxProblem, type Token, type TokenKind } from './token.ts';

const BLANK = /(?:[ \t\r\n]+|#[^\r\n]*)*/y;
const STARTS_BLANK = new Set(' \t\r\n#');
const NAME = /[A-Za-z_:][\w:]*/y;
const NAME_WITHOUT_COLON = /[A-Za-z_]\w*/y;
const NUMBER = /0[xX][\w.]*|\.?\d(?:[eE][+-]|[\w.])*/y;
const OPERATOR = /[=!<>]=|[-+*/%^<>]/y;
const MATCH_OPERATOR = /[=!]~|!=|=(?!=)/y;
const LETTER_BEFORE_STEP = /[A-Za-z_](?=[ \t\r\n]*[\]\d])/y;
const GROUPING = /(?:by|without)(?![\w:])/iy;

const PUNCTUATION = new Set('(){}[],@');
const MATCHING_KEYWORDS = new Set(['on', 'ignoring', 'group_left', 'group_right']);
/** Keywords after an operand, and metric names anywhere else. */
const SOFT_KEYWORDS = new Set(['by', 'without', 'offset', 'and', 'or', 'unless']);
const DURATION_FUNCTIONS = new Set(['step', 'min', 'max']);

/**
 * Splits an expression by the rules of Prometheus's Go lexer, and gives each word its role.
 * The Lezer grammar's own tokens are an editor's: they differ on keywords, numbers and strings.
 */
export function scan(source: string): Token[] {
  return new Scanner(source).scan();
}

class Scanner {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  readonly #nesting = new Nesting();
  #expectsOperand = true;
  /** Only signs have come since `offset`. */
  #afterOffset = false;

  constructor(source: string) {
    this.#source = source;
  }

  scan(): Token[] {
    for (let from = this.#skipBlank(0); from < this.#source.length; ) {
      const token = this.#read(from);
      if (!token) {
        const hint = describeStrayText(this.#source.slice(from), this.#nesting.content);
        throw new SyntaxProblem(from, hint);
      }
      this.#follow(token);
      this.#tokens.push(token);
      from = this.#skipBlank(token.to);
      if (
        from > token.to &&
        token.text === '[' &&
        this.#source.slice(token.to, from).includes('#')
      ) {
        throw new SyntaxProblem(token.from, 'a comment cannot follow [; move it after the range');
      }
    }
    this.#nesting.finish();
    return this.#tokens;
  }

  #skipBlank(from: number): number {
    // Most tokens follow each other at once.
    if (from === this.#source.length || !STARTS_BLANK.has(this.#source.charAt(from))) return from;
    BLANK.lastIndex = from;
    BLANK.test(this.#source);
    return BLANK.lastIndex;
  }

  #match(pattern: RegExp, kind: TokenKind, from: number): Token | undefined {
    pattern.lastIndex = from;
    if (!pattern.test(this.#source)) return undefined;
    return { kind, text: this.#source.slice(from, pattern.lastIndex), from, to: pattern.lastIndex };
  }

  #read(from: number): Token | undefined {
    const { content } = this.#nesting;
    const first = this.#source.charAt(from);
    if (PUNCTUATION.has(first) || (first === ':' && content === 'duration')) {
      return { kind: 'punctuation', text: first, from, to: from + 1 };
    }
    if (content === 'duration' && this.#isLetterForColon(from)) {
      return { kind: 'punctuation', text: ':', from, to: from + 1 };
    }
    if (first === '"' || first === "'" || first === '`') return this.#match(STRING, 'string', from);
    if (content === 'matchers') {
      return (
        this.#match(NAME_WITHOUT_COLON, 'label', from) ??
        this.#match(MATCH_OPERATOR, 'matchOperator', from)
      );
    }
    const word = this.#match(content === 'duration' ? NAME_WITHOUT_COLON : NAME, 'metric', from);
    if (word) return this.#withRole(word);
    const isSign = this.#expectsOperand && (first === '-' || first === '+');
    return (
      this.#match(OPERATOR, isSign ? 'sign' : 'operator', from) ??
      this.#match(NUMBER, 'number', from)
    );
  }

  /** Older lexers take any letter in brackets for the colon, so `x[5 m]` is the subquery `x[5:]`. */
  #isLetterForColon(from: number): boolean {
    const followsRange =
      this.#tokens.at(-2)?.text === '[' && this.#tokens.at(-1)?.kind === 'number';
    return followsRange && this.#match(LETTER_BEFORE_STEP, 'punctuation', from) !== undefined;
  }

  #withRole({ text, from, to }: Token): Token {
    const folded = text.toLowerCase();
    const reserved = this.#reservedRole(folded, to);
    if (reserved) return { kind: reserved, text: folded, from, to };
    const { content } = this.#nesting;
    if (content === 'grouping' || content === 'matching') return { kind: 'label', text, from, to };
    const isCall = this.#source[this.#skipBlank(to)] === '(' && !SOFT_KEYWORDS.has(folded);
    return { kind: isCall ? 'function' : 'metric', text, from, to };
  }

  #reservedRole(word: string, end: number): TokenKind | undefined {
    const { content } = this.#nesting;
    const previous = this.#tokens.at(-1);
    if (word === 'inf' || word === 'nan') return 'number';
    if (content === 'grouping' || content === 'matching') return undefined;
    if (content === 'duration' || this.#afterOffset) {
      return DURATION_FUNCTIONS.has(word) ? 'durationFunction' : undefined;
    }
    if (word === 'bool' || MATCHING_KEYWORDS.has(word)) return 'keyword';
    if (word === 'atan2') return 'operator';
    if (previous?.text === '@') return word === 'start' || word === 'end' ? 'keyword' : undefined;
    if (!this.#expectsOperand && SOFT_KEYWORDS.has(word)) {
      return PRECEDENCE_OF.has(word) ? 'operator' : 'keyword';
    }
    if (!AGGREGATORS.has(word)) return undefined;
    const next = this.#skipBlank(end);
    return this.#source[next] === '(' || this.#match(GROUPING, 'keyword', next)
      ? 'aggregator'
      : undefined;
  }

  #follow(token: Token): void {
    const { kind, text } = token;
    const isOffset = kind === 'keyword' && text === 'offset';
    if (kind === 'operator' || kind === 'sign') this.#nesting.addOperator(token);
    if (isOffset) this.#nesting.addLink(token);
    this.#expectsOperand =
      kind === 'operator' || kind === 'sign' || kind === 'keyword' || kind === 'punctuation';
    if (kind === 'punctuation') this.#followPunctuation(token);
    this.#afterOffset = isOffset || (this.#afterOffset && kind === 'sign');
  }

  #followPunctuation(token: Token): void {
    const { text } = token;
    if (text === '@' || text === '[') this.#nesting.addLink(token);
    if (text === '(') this.#nesting.open(token, this.#parenthesised());
    if (text === '[') this.#nesting.open(token, 'duration');
    if (text === '{') this.#nesting.open(token, 'matchers');
    if (text === ')' || text === ']' || text === '}') {
      this.#expectsOperand = this.#nesting.content === 'matching';
      this.#nesting.close(token);
    }
  }

  #parenthesised(): Content {
    const { kind, text = '' } = this.#tokens.at(-1) ?? {};
    if (kind === 'keyword' && MATCHING_KEYWORDS.has(text)) return 'matching';
    if (kind === 'keyword' && (text === 'by' || text === 'without')) return 'grouping';
    const inDuration = this.#nesting.content === 'duration' || this.#afterOffset;
    return inDuration || kind === 'durationFunction' ? 'duration' : 'expression';
  }
}
