import type { Tree } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import { describeUnexpected } from './hints.ts';
import { SyntaxProblem, type Token } from './token.ts';

/** A node of the grammar. It spans the tokens from `from` up to `to`, by their index. */
export interface SyntaxNode {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly children: SyntaxNode[];
}

/** The tree of an outline, or the index of the token at which the grammar could not go on. */
type ParseResult = { readonly top: SyntaxNode } | { readonly stoppedAt: number };

const strictParser = parser.configure({ strict: true });

/** Rules differ mostly in names and numbers, so many of them share an outline. */
const results = new Map<string, ParseResult>();
let cachedTokens = 0;
const MAX_CACHED_TOKENS = 500;
const MAX_CACHED_TOKENS_IN_ALL = 30_000;

/**
 * Runs Prometheus's grammar over an outline of the expression, in which each token is the plainest
 * of its kind: `rate(offset[5m])` is read as `pi(x[1])`. The grammar then judges structure alone,
 * and its idea of names, which is that of one Prometheus release, does not come into it.
 */
export function parseTokens(tokens: readonly Token[]): SyntaxNode {
  const result = parseWithCache(tokens.map(standIn));
  if ('top' in result) return result.top;
  const message = describeUnexpected(tokens, result.stoppedAt);
  throw new SyntaxProblem((tokens[result.stoppedAt] ?? tokens.at(-1))?.from ?? 0, message);
}

function parseWithCache(standIns: readonly string[]): ParseResult {
  // No stand-in holds a line break, so the key also says where each token ends.
  const key = standIns.join('\n');
  const known = results.get(key);
  if (known) return known;
  const result = parseOutline(standIns);
  if (standIns.length <= MAX_CACHED_TOKENS) {
    if (cachedTokens + standIns.length > MAX_CACHED_TOKENS_IN_ALL) {
      results.clear();
      cachedTokens = 0;
    }
    results.set(key, result);
    cachedTokens += standIns.length;
  }
  return result;
}

function parseOutline(standIns: readonly string[]): ParseResult {
  const outline = standIns.join('');
  const indexes: number[] = [];
  for (const [index, { length }] of standIns.entries()) {
    for (let left = length; left > 0; left--) indexes.push(index);
  }
  const tokenAt = (offset: number): number => indexes[offset] ?? standIns.length;
  const parse = strictParser.startParse(outline);
  try {
    for (;;) {
      const tree = parse.advance();
      if (tree) return { top: plainTree(tree, tokenAt) };
      // Lezer cuts a long chain short to keep an editor's tree shallow, and has no option for it.
      // Our scanner has already bounded the depth, so the counter behind that is reset. It is a
      // private field, which is why @lezer/lr is pinned to one version.
      if ('bigReductionCount' in parse) parse.bigReductionCount = 0;
    }
  } catch (error) {
    if (error instanceof SyntaxError) return { stoppedAt: tokenAt(parse.parsedPos) };
    throw error;
  }
}

/** Lezer packs its tree, and makes a node afresh at each visit. */
function plainTree(tree: Tree, tokenAt: (offset: number) => number): SyntaxNode {
  const top: SyntaxNode = { name: tree.type.name, from: 0, to: tokenAt(tree.length), children: [] };
  const open = [top];
  tree.iterate({
    enter: ({ type, from, to }) => {
      if (type.isTop) return;
      const node = { name: type.name, from: tokenAt(from), to: tokenAt(to - 1) + 1, children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
    },
    leave: () => void open.pop(),
  });
  return top;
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
