import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@prometheus-io/lezer-promql';
import { describeUnexpected } from './hints.ts';
import { SyntaxProblem, type Token } from './token.ts';

interface Syntax {
  readonly top: SyntaxNode;
  /** The token behind each offset of the tree. */
  readonly tokenAt: readonly Token[];
}

const strictParser = parser.configure({ strict: true });

/** Rules differ mostly in names and numbers, so many of them share an outline. */
const trees = new Map<string, Tree>();
const MAX_CACHED_TREES = 2000;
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
  try {
    return { top: treeOf(outline).topNode, tokenAt };
  } catch (error) {
    const stop = /No parse at (\d+)/.exec(String(error));
    if (!stop) throw error;
    const token = tokenAt[Number(stop[1])];
    const message = describeUnexpected(tokens, token ? tokens.indexOf(token) : tokens.length);
    throw new SyntaxProblem((token ?? tokens.at(-1))?.from ?? 0, message);
  }
}

function treeOf(outline: string): Tree {
  const known = trees.get(outline);
  if (known) return known;
  const tree = parseOutline(outline);
  if (outline.length <= MAX_CACHED_LENGTH) {
    if (trees.size >= MAX_CACHED_TREES) trees.clear();
    trees.set(outline, tree);
  }
  return tree;
}

function parseOutline(outline: string): Tree {
  const parse = strictParser.startParse(outline);
  for (;;) {
    const tree = parse.advance();
    if (tree) return tree;
    // Lezer cuts a long chain short to keep an editor's tree shallow, and has no option for it.
    // The scanner has already bounded the depth.
    if ('bigReductionCount' in parse) parse.bigReductionCount = 0;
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
