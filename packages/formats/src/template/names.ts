/** A template's name where a Go template defines or calls it. */
export interface TemplateName {
  readonly keyword: 'define' | 'block' | 'template';
  readonly name: string;
  /** Of the name's first character, inside its quotes. */
  readonly offset: number;
}

export interface TemplateScan {
  readonly names: readonly TemplateName[];
  /** Where an action starts that never ends. */
  readonly unclosedAt?: number;
}

const COMMENT = /(?:-\s)?\/\*.*?\*\/(?:\s-)?\}\}/sy;
const NAMING = /(?:-\s)?\s*(define|block|template)\s*("(?:[^"\\\n]|\\.)*"|`[^`]*`)/y;
const ACTION_PIECE = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'|[^"`'}]+|\}\}?/y;

export function scanTemplate(text: string): TemplateScan {
  const names: TemplateName[] = [];
  for (let start = text.indexOf('{{'); start >= 0; ) {
    const [naming = '', keyword, literal] = matchAt(NAMING, text, start + 2) ?? [];
    if (literal && (keyword === 'define' || keyword === 'block' || keyword === 'template')) {
      const offset = start + 2 + naming.length - literal.length + 1;
      names.push({ keyword, name: literal.slice(1, -1), offset });
    }
    const end = endOfAction(text, start + 2);
    if (end === undefined) return { names, unclosedAt: start };
    start = text.indexOf('{{', end);
  }
  return { names };
}

/** Puts `prefix` before each of `names` wherever the text defines or calls it. */
export function prefixTemplateNames(
  text: string,
  names: ReadonlySet<string>,
  prefix: string,
): string {
  const cuts = scanTemplate(text)
    .names.filter(({ name }) => names.has(name))
    .map(({ offset }) => offset);
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index])).join(prefix);
}

function endOfAction(text: string, start: number): number | undefined {
  const comment = matchAt(COMMENT, text, start);
  if (comment) return start + comment[0].length;
  for (let offset = start; ; ) {
    const piece = matchAt(ACTION_PIECE, text, offset)?.[0];
    if (piece === undefined) return undefined;
    offset += piece.length;
    if (piece === '}}') return offset;
  }
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
