import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import { describeUnexpected } from './hints.ts';
import { SyntaxProblem, type Token } from './token.ts';

interface Syntax {
  readonly top: SyntaxNode;
  /** The token behind each offset of the tree. */
  readonly tokenAt: readonly Token[];
}

/** The tree of an outline, or the offset in it at which the grammar could not go on. */
type ParseResult = { readonly tree: Tree } | { readonly stoppedAt: number };

const strictParser = parser.configure({ strict: true });

/** Rules differ mostly in names and numbers, so many of them share an outline. */
const results = new Map<string, ParseResult>();
const MAX_CACHED_RESULTS = 2000;
const MAX_CACHED_LENGTH = 1000;

/**
 * Runs Prometheus's grammar over an outline of the expression, in which each token is the plainest
 * of its kind: `rate(offset[5m])` is read as `pi(x[1])`. The grammar then judges structure alone,
 * and its idea of names, which is that of one Prometheus release, does not come into it.
 */
export function parseTokens(tokens: readonly Token[]): Syntax {
  let outline = '';
  const tokenAt: Token[] = [];
  for (const token of tokens) {
    outline += standIn(token);
    while (tokenAt.length < outline.length) tokenAt.push(token);
  }
  const result = parseWithCache(outline);
  if ('tree' in result) return { top: result.tree.topNode, tokenAt };
  const token = tokenAt[result.stoppedAt];
  const message = describeUnexpected(tokens, token ? tokens.indexOf(token) : tokens.length);
  throw new SyntaxProblem((token ?? tokens.at(-1))?.from ?? 0, message);
}

function parseWithCache(outline: string): ParseResult {
  const known = results.get(outline);
  if (known) return known;
  const result = parseOutline(outline);
  if (outline.length <= MAX_CACHED_LENGTH) {
    if (results.size >= MAX_CACHED_RESULTS) results.clear();
    results.set(outline, result);
  }
  return result;
}

function parseOutline(outline: string): ParseResult {
  const parse = strictParser.startParse(outline);
  try {
    for (;;) {
      const tree = parse.advance();
      if (tree) return { tree };
      // Lezer cuts a long chain short to keep an editor's tree shallow, and has no option for it.
      // Our scanner has already bounded the depth, so the counter behind that is reset. It is a
      // private field, which is why @lezer/lr is pinned to one version.
      if ('bigReductionCount' in parse) parse.bigReductionCount = 0;
    }
  } catch (error) {
    if (error instanceof SyntaxError) return { stoppedAt: parse.parsedPos };
    throw error;
  }
}

function standIn({ kind, text }: Token): string {
  switch (kind) {
    case 'metric':
    case 'label':
      return ' x';
    case 'function':
      return ' pi';
    case 'aggregator':
      return ' sum';
    case 'durationFunction':
      return text === 'step' ? ' step' : ' min_of';
    case 'number':
      return ' 1';
    case 'string':
      return '""';
    case 'matchOperator':
      return '=';
    case 'operator':
      return text === 'atan2' || text === '/' ? '*' : ` ${text}`;
    case 'keyword':
      return ` ${text}`;
    case 'sign':
    case 'punctuation':
      return text;
  }
}
