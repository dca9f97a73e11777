import { type Finding, formatPath } from '@crossplane-cortex/formats';
import type { Document } from './document.ts';
import type { Source } from './source.ts';

export interface FileOffset {
  readonly source: Source;
  readonly offset: number;
}

/** A finding at its place in a file. */
export interface LocatedFinding extends FileOffset, Omit<Finding, 'path' | 'position'> {
  /** From the top of the file's document. Empty where no field is at fault. */
  readonly path: string;
  /** The document that it is about, whose annotation may ignore it. */
  readonly document?: Document;
}

/** Places a finding at an offset that is known already, as in text that could not be parsed. */
export function locateAt(
  source: Source,
  offset: number,
  { path, position: _, ...finding }: Finding,
): LocatedFinding {
  return { ...finding, source, offset, path: formatPath(path) };
}
