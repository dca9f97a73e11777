export type FieldPath = readonly (string | number)[];

/** A place inside a field's text. Lines and columns count from 1, the offset from 0. */
interface Position {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

export interface Finding {
  /** An error blocks the write. With a warning it goes ahead, and Cortex has the last word. */
  readonly severity: 'error' | 'warning';
  readonly path: FieldPath;
  readonly position?: Position;
  readonly message: string;
  /** The input would harm the rest of the tenant, so it is never sent, whatever the severity. */
  readonly protectsTenant?: boolean;
}

const MAX_DESCRIBED = 10;

export function errorAt(path: FieldPath, message: string): Finding {
  return { severity: 'error', path, message };
}

export function warningAt(path: FieldPath, message: string): Finding {
  return { severity: 'warning', path, message };
}

export function hazardAt(path: FieldPath, message: string): Finding {
  return { severity: 'error', path, message, protectsTenant: true };
}

export function isError(finding: Finding): boolean {
  return finding.severity === 'error';
}

/** The same findings, seen from the object that holds the checked value at `parent`. */
export function nestFindings(parent: FieldPath, findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => ({ ...finding, path: [...parent, ...finding.path] }));
}

export function positionIn(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { offset, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

export function formatPath(path: FieldPath): string {
  return path
    .map((step, index) => {
      if (typeof step === 'number') return `[${step}]`;
      if (!/^[A-Za-z_]\w*$/.test(step)) return `[${JSON.stringify(step)}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join('');
}

export function describeFinding({ path, position, message }: Finding): string {
  const place = position ? ` (line ${position.line}, column ${position.column})` : '';
  return `${formatPath(path)}${place}: ${message}`;
}

/** One line for a condition or an event. */
export function describeFindings(findings: readonly Finding[], limit = MAX_DESCRIBED): string {
  const described = findings.slice(0, limit).map(describeFinding);
  if (findings.length > limit) described.push(`and ${findings.length - limit} more`);
  return described.join('; ');
}
