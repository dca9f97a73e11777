import { readIgnoreAnnotation } from '@crossplane-cortex/api';
import {
  entriesOf,
  field,
  type IgnoreEntry,
  isIgnored,
  parseIgnoreList,
  textOf,
} from '@crossplane-cortex/formats';
import { type Command, InvalidArgumentError } from 'commander';
import type { Document } from '../input/documents.ts';
import { type LocatedFinding, locate } from './locate.ts';

export interface IgnoreFlags {
  readonly ignore?: readonly IgnoreEntry[];
}

type Annotation = ReturnType<typeof readIgnoreAnnotation>;

export function addIgnoreFlag(command: Command): void {
  command.option(
    '--ignore <code>',
    "drop this code's warnings, or with code(RuleName) one rule's; repeatable",
    addEntries,
  );
}

function addEntries(text: string, earlier: readonly IgnoreEntry[] = []): IgnoreEntry[] {
  const { entries, problems } = parseIgnoreList(text);
  if (problems.length > 0) throw new InvalidArgumentError(problems.join('; '));
  if (entries.length === 0) throw new InvalidArgumentError('Give a code, such as duplicate-rule.');
  return [...earlier, ...entries];
}

/** Without the warnings that `--ignore` lists, or the annotation of the manifest that they are about. */
export function withoutIgnored(
  findings: readonly LocatedFinding[],
  { ignore = [] }: IgnoreFlags,
): LocatedFinding[] {
  return findings.filter(
    (finding) =>
      !isIgnored(finding, ignore) &&
      !(finding.document && isIgnored(finding, annotationIn(finding.document).entries)),
  );
}

/** For a manifest of another project's kind. The checks of our own kinds include this one. */
export function checkIgnoreAnnotation(document: Document): LocatedFinding[] {
  return annotationIn(document).findings.map((finding) => locate(document, finding));
}

const annotations = new WeakMap<Document, Annotation>();

function annotationIn(document: Document): Annotation {
  const known = annotations.get(document);
  if (known) return known;
  const written = entriesOf(field(field(document.node, 'metadata'), 'annotations'));
  const annotation = readIgnoreAnnotation(
    Object.fromEntries(written.map(({ key, value }) => [key.text, textOf(value)])),
  );
  annotations.set(document, annotation);
  return annotation;
}
