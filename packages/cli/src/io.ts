export interface Output {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that the program takes from its process and its package. */
export interface Io {
  readonly stdin: AsyncIterable<Uint8Array>;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Environment;
  readonly cwd: string;
  readonly version: string;
  /** The text of TeamMonitoring's Composition. */
  readonly bundledComposition: string;
}

export const EXIT = { fine: 0, findings: 1, failure: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Takes a command's exit code. */
export type Finish = (exitCode: ExitCode) => void;

/** A wrong call or a failure, with a message for the user. */
export class Failure extends Error {
  override readonly name = 'Failure';
}

const SYSTEM_REASONS = new Map<unknown, string>([
  ['ENOENT', 'no such file or directory'],
  ['EACCES', 'permission denied'],
  ['ELOOP', 'its symbolic links form a loop'],
  ['EISDIR', 'it is a directory'],
  ['ENOTDIR', 'a part of the path is not a directory'],
]);

export function systemErrorCode(error: unknown): unknown {
  return typeof error === 'object' && error !== null && 'code' in error ? error.code : undefined;
}

export function describeError(error: unknown): string {
  return (
    SYSTEM_REASONS.get(systemErrorCode(error)) ??
    (error instanceof Error ? error.message : `${error}`)
  );
}
