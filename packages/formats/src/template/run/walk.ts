import type { Control, Statement, TemplateCall } from '../tree.ts';
import { evaluate } from './evaluate.ts';
import { type Frame, fail } from './frame.ts';
import { TYPES } from './types.ts';
import { infoOf, truthOf, UNKNOWN, type Value } from './value.ts';

/** Where a walk stands, and how it goes on into another template. */
export interface Step extends Frame {
  /** How many `if`, `with` and `range` are open, in the calling templates too. */
  readonly blocks: number;
  readonly call: (step: Step, call: TemplateCall, dot: Value) => void;
}

/** Visits each statement that some run may get to. */
export function walk(step: Step, body: readonly Statement[]): void {
  for (const statement of body) {
    if (statement.kind === 'jump') return;
    if (statement.kind === 'control') {
      const inner = { ...step, blocks: step.blocks + 1 };
      const isRange = statement.keyword.text === 'range';
      step.scope.enclose(() => (isRange ? walkRange : walkConditions)(inner, statement));
    } else if (statement.kind === 'call') {
      const { pipeline } = statement;
      step.call(step, statement, pipeline ? evaluate(step, pipeline) : { type: 'nil' });
    } else {
      const { pipeline } = statement;
      const { followsValue } = evaluate(step, pipeline);
      if (!followsValue || pipeline.variables.length > 0) continue;
      const offset = pipeline.commands[0]?.[0].head.offset ?? 0;
      step.note(offset, { kind: 'prints-value' }, step.isGuarded);
    }
  }
}

function walkConditions(step: Step, { keyword, branches, otherwise }: Control): void {
  const guarded = { ...step, isGuarded: true };
  for (const [index, { pipeline, body }] of branches.entries()) {
    const value = evaluate(index === 0 ? step : guarded, pipeline);
    const truth = truthOf(value);
    const dot = keyword.text === 'with' ? value : step.dot;
    if (truth !== false) step.scope.enclose(() => walk({ ...guarded, dot }, body));
    if (truth) return;
  }
  walk(guarded, otherwise);
}

function walkRange(step: Step, { keyword, branches: [branch], otherwise }: Control): void {
  if (!branch) return;
  const { variables, assigns } = branch.pipeline;
  const collection = evaluate(step, branch.pipeline);
  const problem = rangeProblem(collection, variables.length);
  if (problem) fail(step, keyword.offset, problem);
  const info = problem ? undefined : infoOf(collection);
  const item: Value = { type: info?.item };
  const key: Value = info ? { type: info.kind === 'map' ? 'text' : 'int' } : UNKNOWN;
  if (truthOf(collection) !== false) {
    step.scope.enclose(() => {
      for (const variable of assigns ? [] : variables) {
        step.scope.declare(variable.text, variable === variables.at(-1) ? item : key);
      }
      walk({ ...step, dot: item }, branch.body);
    });
  }
  if (!collection.isNeverEmpty) walk(step, otherwise);
}

function rangeProblem({ type }: Value, variables: number): string | undefined {
  if (!type) return undefined;
  const { kind, name } = TYPES[TYPES[type].pointsTo ?? type];
  if (kind === 'slice' || kind === 'map' || kind === 'nil') return undefined;
  // Go counts up to an integer since 1.22.
  if (kind === 'int' && variables < 2) return undefined;
  const advice = TYPES[type].fields?.has('Alerts') ? 'give it .Alerts' : 'use with for one value';
  return `range takes a list or a label set, and is given ${name}; ${advice}`;
}
