import type { Binary, Call, Expression, Matcher, Selector } from '../ast.ts';
import type { Budget } from './budget.ts';
import type { LabelFact } from './label-fact.ts';
import type { LabelSet } from './label-set.ts';

export interface FlowOptions {
  /** Judges the query as `forceMatchers` would send it, while causes still point into its own text. */
  readonly forcedMatchers?: Readonly<Record<string, string>>;
  /** Matchers may be forced, but which is not known. */
  readonly mayForceMatchers?: boolean;
  /** The labels of a metric, where the rules that record it are known. */
  readonly recorded?: (metric: string) => LabelSet | undefined;
}

/** A label on which two sets of series can never agree. */
export interface Mismatch {
  readonly label: string;
  readonly left: LabelFact;
  readonly right: LabelFact;
}

/** A part of a query that can match nothing, although its own parts can. */
export type DeadEnd =
  | {
      readonly kind: 'selector';
      readonly node: Selector;
      readonly label: string;
      /** The one that leaves no value. Missing if that is the platform's. */
      readonly matcher: Matcher | undefined;
    }
  | { readonly kind: 'join'; readonly node: Binary; readonly mismatch: Mismatch }
  | { readonly kind: 'comparison'; readonly node: Binary }
  | { readonly kind: 'buckets'; readonly node: Call; readonly le: LabelFact };

/** What the step for one node can use. Its operands are done by then. */
export interface FlowContext extends FlowOptions {
  readonly budget: Budget;
  readonly branchesOf: (node: Expression) => readonly LabelSet[];
  readonly deadEnds: DeadEnd[];
}
