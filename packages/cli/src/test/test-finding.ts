import type { Finding } from '@crossplane-cortex/formats';
import type { Document } from '../input/document.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import { locate } from '../report/locate.ts';

/** Lines that go below a finding's excerpt. A line's leading spaces are its indentation. */
interface Details {
  readonly details?: readonly string[];
}

export type TestFinding = Finding & Details;
export type LocatedTestFinding = LocatedFinding & Details;

const MOST_LISTED = 20;

export function locateInTest(document: Document, finding: TestFinding): LocatedTestFinding {
  return { ...locate(document, finding), details: finding.details };
}

/** A heading and its items, of which each has one line or more. Nothing if there are no items. */
export function section(heading: string, items: readonly (string | readonly string[])[]): string[] {
  if (items.length === 0) return [];
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  const lines = [...items.slice(0, MOST_LISTED).flat(), ...rest];
  return [`${heading}:`, ...lines.map((line) => `  ${line}`)];
}
