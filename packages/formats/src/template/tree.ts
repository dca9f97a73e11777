import type { Token } from './lexer.ts';

/** A constant, `.`, a field, a variable, a function or a pipeline in parentheses. */
export interface Operand {
  readonly head: Token;
  /** What stands in the parentheses that `head` opens. */
  readonly pipeline?: Pipeline;
  /** Those that follow the head, as in `$labels.pod` or `(first .).Value`. */
  readonly fields?: readonly Token[];
}

/** An operand, and its arguments. */
export type Command = readonly [Operand, ...Operand[]];

export interface Pipeline {
  /** Those that it sets. Only `range` sets two. */
  readonly variables: readonly Token[];
  /** With `=`, and not `:=`. */
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export interface Branch {
  readonly pipeline: Pipeline;
  readonly body: readonly Statement[];
}

export interface Control {
  readonly kind: 'control';
  /** `if`, `with` or `range`. */
  readonly keyword: Token;
  /** One more for each `else if` or `else with`. */
  readonly branches: readonly Branch[];
  readonly otherwise: readonly Statement[];
}

/** Of `template` or `block`. */
export interface TemplateCall {
  readonly kind: 'call';
  readonly name: string;
  /** Of the name's first character, inside its quotes. */
  readonly offset: number;
  readonly pipeline?: Pipeline;
}

/** Plain text and comments are left out. A jump is `break` or `continue`. */
export type Statement =
  | { readonly kind: 'action'; readonly pipeline: Pipeline }
  | { readonly kind: 'jump' }
  | Control
  | TemplateCall;

export interface Definition {
  readonly body: readonly Statement[];
  /** Go lets no blank definition replace another. */
  readonly isBlank: boolean;
}

/** One text. Its own body is what stands outside each `define`. */
export interface Tree extends Definition {
  readonly definitions: ReadonlyMap<string, Definition>;
  /** The variables that are assigned to, or declared inside parentheses, somewhere in the text. */
  readonly unsettled: ReadonlySet<string>;
}
