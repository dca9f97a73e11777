import { type Token, tokenize } from './lexer.ts';

/** A place where an alert's template reads a label of the query's result. */
export interface LabelRead {
  readonly name: string;
  readonly offset: number;
  /** The template allows for the label to be missing, with `if`, `with` or `or`. */
  readonly isGuarded: boolean;
}

type Dot = 'data' | 'labels' | 'other';

interface Block {
  readonly dot: Dot;
  /** The labels that its conditions read. */
  readonly tested: string[];
  /** Inside `define`, the variables and the dot are the caller's choice. */
  readonly isDefinition: boolean;
}

/** A longer template is not read, since its tokens would take too much memory. */
const MAX_LENGTH = 65_536;

const BLOCKS = new Set(['if', 'with', 'range', 'define', 'block']);
const TESTS = new Set(['if', 'with', 'or', 'and']);

/**
 * The reads of `$labels.x`, `.Labels.x` and `index $labels "x"` in a valid template. It goes by
 * the tokens, and leaves out what it cannot follow, such as a name that is computed.
 */
export function labelReads(template: string): LabelRead[] {
  if (template.length > MAX_LENGTH || !/labels/i.test(template)) return [];
  const actions = actionsOf(tokenize(template));
  const hasTests = actions.some((action) => action.some(isTest));
  const blocks: Block[] = [];
  const guards = new Map<string, number>();
  const guard = (names: readonly string[], change: number): void => {
    for (const name of names) guards.set(name, (guards.get(name) ?? 0) + change);
  };
  const reads: LabelRead[] = [];
  for (const action of actions) {
    const assigned = action.findLastIndex(({ text }) => text === ':=' || text === '=');
    if (assigned > 0 && action.slice(0, assigned).some(({ text }) => text === '$labels')) break;
    const [keyword = '', next = ''] = action.map(({ text }) => text);
    const outer = keyword === 'else' || keyword === 'end' ? blocks.pop() : undefined;
    const { dot = 'data', isDefinition = false } = blocks.at(-1) ?? {};
    const found = isDefinition ? [] : readsIn(action, dot);
    // What goes into a variable may be tested later.
    const isTested = action.some(isTest) || (assigned > 0 && hasTests);
    for (const { name, offset } of found) {
      reads.push({ name, offset, isGuarded: isTested || Boolean(guards.get(name)) });
    }
    if (keyword === 'end') guard(outer?.tested ?? [], -1);
    if (keyword !== 'else' && !BLOCKS.has(keyword)) continue;
    const tested = outer?.tested ?? [];
    for (const { name } of found) tested.push(name);
    guard(
      found.map(({ name }) => name),
      1,
    );
    const opener = keyword === 'else' ? next : keyword;
    blocks.push({
      dot: dotInside(opener, action.slice(keyword === 'else' ? 2 : 1), dot),
      tested,
      isDefinition: isDefinition || opener === 'define' || opener === 'block',
    });
  }
  return reads;
}

/** Whether the template uses the labels other than by name, and so may print any of them. */
export function readsAllLabels(template: string): boolean {
  if (template.length > MAX_LENGTH) return true;
  const mentions = tokenize(template).filter(({ text }) => /^(\$labels|\.Labels)$/.test(text));
  return mentions.length > labelReads(template).length;
}

function actionsOf(tokens: readonly Token[]): Token[][] {
  const actions: Token[][] = [];
  for (const token of tokens) {
    if (token.kind === 'open') actions.push([]);
    else if (!['text', 'comment', 'close'].includes(token.kind)) actions.at(-1)?.push(token);
  }
  return actions;
}

function isTest({ kind, text }: Token): boolean {
  return kind === 'word' && TESTS.has(text);
}

function dotInside(opener: string, pipeline: readonly Token[], outer: Dot): Dot {
  if (opener === 'range') return 'other';
  if (opener !== 'with') return outer;
  return endOfLabels(pipeline, 0, outer) === pipeline.length ? 'labels' : 'other';
}

function readsIn(action: readonly Token[], dot: Dot): Omit<LabelRead, 'isGuarded'>[] {
  return action.flatMap(({ kind, text, offset }, index) => {
    if (dot === 'labels' && kind === 'field' && startsOperand(action, index)) {
      return { name: text.slice(1), offset };
    }
    const end = endOfLabels(action, index, dot);
    const after = end === undefined ? undefined : action[end];
    if (after?.kind === 'field' && !after.spaced) return { name: after.text.slice(1), offset };
    const isKey = action[index - 1]?.text === 'index' && after?.kind === 'string';
    return isKey && !after.text.includes('\\') ? { name: after.text.slice(1, -1), offset } : [];
  });
}

/** Where `$labels`, `$.Labels` or `.Labels` ends, if one starts at this token. */
function endOfLabels(action: readonly Token[], index: number, dot: Dot): number | undefined {
  const [text, next] = [action[index]?.text, action[index + 1]];
  if (text === '$labels') return index + 1;
  if (text === '$' && next?.text === '.Labels' && !next.spaced) return index + 2;
  return text === '.Labels' && dot === 'data' && startsOperand(action, index)
    ? index + 1
    : undefined;
}

/** A field that follows a value with no space between is a field of that value, not of the dot. */
function startsOperand(action: readonly Token[], index: number): boolean {
  const before = action[index - 1];
  return !before || action[index]?.spaced || (before.kind === 'symbol' && before.text !== ')');
}
