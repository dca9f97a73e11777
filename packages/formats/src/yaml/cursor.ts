import { syntaxError } from './error.ts';

/** YAML 1.1 has three more line breaks than 1.2. */
const REST_OF_LINE = /[^\n\r\u0085\u2028\u2029]*/y;

export const TAB_IN_INDENT = 'a tab cannot indent; use spaces';

export function isBreak(character: string): boolean {
  const code = character.charCodeAt(0);
  return code === 0x0a || code === 0x0d || code === 0x85 || code === 0x2028 || code === 0x2029;
}

export function isBlank(character: string): boolean {
  return character === ' ' || character === '\t';
}

/** A place in YAML text, which moves over what lies between tokens. */
export class Cursor {
  readonly source: string;
  offset: number;
  lineStart: number;
  /** Whether a block's key or list entry may start here. Where one may, a tab may not. */
  mayStartEntry = true;

  constructor(source: string) {
    this.source = source;
    this.offset = source.startsWith('\ufeff') ? 1 : 0;
    this.lineStart = this.offset;
  }

  get column(): number {
    return this.offset - this.lineStart;
  }

  /** Empty at the end of the text. */
  peek(ahead = 0): string {
    return this.source.charAt(this.offset + ahead);
  }

  /** Moves over what a sticky pattern matches within the line. */
  take(pattern: RegExp): string {
    const start = this.offset;
    pattern.lastIndex = start;
    if (pattern.test(this.source)) this.offset = pattern.lastIndex;
    return this.source.slice(start, this.offset);
  }

  /** Moves to the end of a global pattern's next match, which must be within the line. */
  skipTo(pattern: RegExp): void {
    pattern.lastIndex = this.offset;
    if (pattern.test(this.source)) this.offset = pattern.lastIndex;
  }

  skipSpaces(): void {
    while (this.source.charCodeAt(this.offset) === 0x20) this.offset++;
  }

  takeRestOfLine(): string {
    return this.take(REST_OF_LINE);
  }

  /** The line break as a scalar would hold it, or nothing if there is none here. */
  takeBreak(): string {
    const character = this.peek();
    if (!isBreak(character)) return '';
    this.offset += character === '\r' && this.peek(1) === '\n' ? 2 : 1;
    this.lineStart = this.offset;
    return character >= '\u2028' ? character : '\n';
  }

  isSeparator(ahead: number): boolean {
    const character = this.peek(ahead);
    return character === '' || isBlank(character) || isBreak(character);
  }

  atIndicator(indicator: '-' | '?' | ':'): boolean {
    return this.peek() === indicator && this.isSeparator(1);
  }

  atMarker(marker: '---' | '...'): boolean {
    return this.column === 0 && this.source.startsWith(marker, this.offset) && this.isSeparator(3);
  }

  atDocumentEnd(): boolean {
    return this.peek() === '' || this.atMarker('---') || this.atMarker('...');
  }

  skipToToken(inFlow = false): void {
    for (;;) {
      const character = this.peek();
      if (character === '\t' && !inFlow && this.mayStartEntry) {
        throw syntaxError(TAB_IN_INDENT, this.offset);
      }
      if (character === ' ') this.skipSpaces();
      else if (character === '\t') this.offset++;
      else if (character === '#') this.takeRestOfLine();
      else if (this.takeBreak()) this.mayStartEntry = true;
      else return;
    }
  }
}
