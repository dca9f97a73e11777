import { refusedArgument } from '../contract/errors.ts';
import type { Operation } from '../contract/operation.ts';
import type { RuleGroup } from '../contract/types.ts';
import { hasDotSegment } from '../options/endpoint.ts';

const MAX_FILE_NAME_BYTES = 255;

/**
 * Escapes a name as one path segment. A name such as "" or "." would drop out of the path, and turn
 * the DELETE of a group into that of its whole namespace, so those are refused.
 */
export function pathSegment(operation: Operation, field: string, name: string): string {
  // Slashes count too, since some gateways decode them and then tidy the path.
  if (typeof name !== 'string' || /^\/*$/.test(name) || hasDotSegment(name)) {
    throw refusedArgument(
      operation,
      `the ${field} must not be empty or only slashes, nor be or hold "." or ".." as a path segment`,
    );
  }
  if (/\p{Surrogate}/u.test(name)) {
    throw refusedArgument(operation, `the ${field} is not valid Unicode`);
  }
  return `/${encodeURIComponent(name)}`;
}

/** Refuses what Cortex would store with a 202 and then fail to load, with the rest of the tenant. */
export function checkLoadable(namespace: string, group: RuleGroup): void {
  // Cortex loads such a namespace, but lists it under another name.
  if (isIndentedMultiline(namespace)) {
    const problem = 'a namespace of several lines must not start with white space';
    throw refusedArgument('setRuleGroup', problem);
  }
  const problem = loadingProblem(namespace, group);
  if (problem === undefined) return;
  throw refusedArgument('setRuleGroup', `${problem}, or no rule change of the tenant would load`);
}

/** Drops the white space before a multi-line expression, which Cortex refuses or corrupts. */
export function withTrimmedExpressions(group: RuleGroup): RuleGroup {
  const rules = group.rules.map((rule) =>
    isIndentedMultiline(rule.expr) ? { ...rule, expr: rule.expr.trimStart() } : rule,
  );
  return { ...group, rules };
}

function loadingProblem(namespace: string, { name, labels, rules }: RuleGroup): string | undefined {
  const names = [name, ...rules.map((rule) => rule.alert ?? rule.record ?? '')];
  if (names.some(isIndentedMultiline)) {
    return 'a group or rule name of several lines must not start with white space';
  }
  if (fileNameLength(namespace) > MAX_FILE_NAME_BYTES) {
    return `the namespace must be at most ${MAX_FILE_NAME_BYTES} bytes once URL-escaped`;
  }
  const label = Object.keys(labels ?? {}).find((key) => !isGroupLabelName(key));
  if (label !== undefined) {
    const shown = label.slice(0, 64).replace(/[^ -~]/g, '?');
    return `the group label "${shown}" must match [a-zA-Z_][a-zA-Z0-9_]* and not be __name__`;
  }
  return undefined;
}

/** The ruler names a file after the namespace, escaped by Go's `url.PathEscape`. */
function fileNameLength(namespace: string): number {
  const escaped = namespace.replace(/[\w\-.~$&+=:@]/g, '');
  return namespace.length - escaped.length + 3 * Buffer.byteLength(escaped);
}

function isGroupLabelName(name: string): boolean {
  return /^[a-zA-Z_]\w*$/.test(name) && name !== '__name__';
}

/** Go's YAML writer puts such a text in a block scalar that no reader gets back unchanged. */
function isIndentedMultiline(text: string): boolean {
  return /^\s/.test(text) && text.includes('\n');
}
