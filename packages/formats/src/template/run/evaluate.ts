import { shortened } from '../cursor.ts';
import type { Token } from '../lexer.ts';
import { isConstant, notAFunction } from '../pipeline.ts';
import type { Command, Operand, Pipeline } from '../tree.ts';
import { outcomeOf, riskOf } from './calls.ts';
import { fieldOutcome } from './fields.ts';
import { type Frame, fail } from './frame.ts';
import type { Outcome } from './go-functions.ts';
import { literalValue, oneOf, truthOf, UNKNOWN, type Value } from './value.ts';

/** What a function or method is called with. */
interface Arguments {
  readonly operands: readonly Operand[];
  readonly piped?: Value;
}

const NO_ARGUMENTS: Arguments = { operands: [] };

/** Follows Go's text/template/exec.go with what is known of each value. A failure gives UNKNOWN. */
export function evaluate(frame: Frame, { commands, variables, assigns }: Pipeline): Value {
  let value: Value | undefined;
  for (const command of commands) value = evaluateCommand(frame, command, value);
  value ??= UNKNOWN;
  for (const variable of variables) {
    if (assigns && frame.scope.variables.has(variable.text)) continue;
    if (assigns)
      fail(frame, variable.offset, `${shortened(variable.text)} is not declared; use := for =`);
    frame.scope.declare(variable.text, value);
  }
  return value;
}

function evaluateCommand(frame: Frame, [first, ...operands]: Command, piped?: Value): Value {
  const { head } = first;
  if (head.text === 'nil')
    return resultOf(frame, head, { problem: 'nil is not a command; write "" instead' });
  const value = evaluateOperand(frame, first, { operands, piped });
  return value.isLiteral ? { ...value, isLiteral: false } : value;
}

/** The arguments go to the last of its fields, or else to its head. */
function evaluateOperand(frame: Frame, operand: Operand, args: Arguments): Value {
  const { fields = [] } = operand;
  let value = evaluateHead(frame, operand, fields.length > 0 ? NO_ARGUMENTS : args);
  for (const field of fields) {
    value = evaluateField(frame, value, field, field === fields.at(-1) ? args : NO_ARGUMENTS);
  }
  return value;
}

function evaluateHead(frame: Frame, { head, pipeline }: Operand, args: Arguments): Value {
  if (head.kind === 'field') return evaluateField(frame, frame.dot, head, args);
  frame.meet(head.text);
  if (head.kind === 'word' && !isConstant(head)) return evaluateCall(frame, head, args);
  if (args.operands.length > 0 || args.piped) {
    return resultOf(frame, head, { problem: notAFunction(head, args.piped !== undefined) });
  }
  if (pipeline) return evaluate(frame, pipeline);
  if (head.kind === 'dot') return frame.dot;
  return head.kind === 'variable' ? readVariable(frame, head) : literalValue(head);
}

function readVariable(frame: Frame, variable: Token): Value {
  if (frame.unsettled.has(variable.text)) return UNKNOWN;
  const problem = `${shortened(variable.text)} is not set here; declare it before this block`;
  return resultOf(frame, variable, frame.scope.variables.get(variable.text) ?? { problem });
}

function evaluateField(frame: Frame, receiver: Value, field: Token, args: Arguments): Value {
  frame.meet(field.text);
  // On nothing, Go does not evaluate the arguments.
  const mayBeNil = receiver.type === undefined || receiver.type === 'nil';
  const values = mayBeNil ? [] : evaluateArguments(frame, args);
  const root = frame.scope.variables.get('$') ?? UNKNOWN;
  return resultOf(frame, field, fieldOutcome(receiver, field.text.slice(1), values, root));
}

function evaluateArguments(frame: Frame, { operands, piped }: Arguments): Value[] {
  const values = operands.map((operand) => evaluateOperand(frame, operand, NO_ARGUMENTS));
  return piped ? [...values, piped] : values;
}

function evaluateCall(frame: Frame, name: Token, args: Arguments): Value {
  const hasArguments = args.operands.length > 0 || args.piped;
  if ((name.text === 'and' || name.text === 'or') && hasArguments) {
    return evaluateLogic(frame, name.text === 'or', args);
  }
  const signature = frame.signatures.get(name.text);
  const values = evaluateArguments(frame, args);
  if (!signature) return UNKNOWN;
  const outcome = outcomeOf(name.text, signature, values);
  const risk = 'problem' in outcome ? undefined : riskOf(name.text, values, frame.isGuarded);
  if (risk) frame.note(name.offset, { kind: 'risk', problem: risk }, frame.isGuarded);
  return resultOf(frame, name, outcome);
}

/** `and` and `or` give the first argument that decides them, and evaluate none after it. */
function evaluateLogic(frame: Frame, stopsAt: boolean, { operands, piped }: Arguments): Value {
  const results: Value[] = [];
  let inner = frame;
  for (const [index, operand] of operands.entries()) {
    const value = evaluateOperand(inner, operand, NO_ARGUMENTS);
    const truth = truthOf(value);
    if (truth === stopsAt || (!piped && index === operands.length - 1)) {
      return oneOf([...results, value]);
    }
    // What stops `and` is empty, whatever the alert's value.
    if (truth === undefined) results.push(stopsAt ? value : { type: value.type });
    inner = { ...frame, isGuarded: true };
  }
  return oneOf([...results, piped ?? UNKNOWN]);
}

function resultOf(frame: Frame, { offset }: Token, outcome: Outcome): Value {
  if (!('problem' in outcome)) return outcome;
  fail(frame, offset, outcome.problem);
  return UNKNOWN;
}
