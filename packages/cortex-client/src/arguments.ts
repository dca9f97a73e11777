import { hasDotSegment } from './endpoint.ts';
import { refusedArgument } from './errors.ts';
import type { Operation, RuleGroup } from './types.ts';

const MAX_FILE_NAME_BYTES = 255;

/** Escapes a name as one path segment, which can never collapse into its parent's route. */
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
  const problem = loadingProblem(namespace, group);
  if (problem === undefined) return;
  throw refusedArgument('setRuleGroup', `${problem}, or no rule change of the tenant would load`);
}

function loadingProblem(namespace: string, { labels }: RuleGroup): string | undefined {
  if (fileNameLength(namespace) > MAX_FILE_NAME_BYTES) {
    return `the namespace must be at most ${MAX_FILE_NAME_BYTES} bytes once URL-escaped`;
  }
  const label = Object.keys(labels ?? {}).find((name) => !isGroupLabelName(name));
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
