import { ANNOTATIONS, readIgnoreAnnotation } from '@crossplane-cortex/api';
import {
  field,
  type IgnoreEntry,
  isIgnored,
  parseIgnoreList,
  textOf,
} from '@crossplane-cortex/formats';
import { type Command, InvalidArgumentError } from 'commander';
import type { Document } from '../input/document.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import { locate } from './locate.ts';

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

export function ignoreAnnotationText({ node }: Document): string | undefined {
  return textOf(field(field(field(node, 'metadata'), 'annotations'), ANNOTATIONS.ignore));
}

const annotations = new WeakMap<Document, Annotation>();

function annotationIn(document: Document): Annotation {
  const known = annotations.get(document);
  if (known) return known;
  const annotation = readIgnoreAnnotation({ [ANNOTATIONS.ignore]: ignoreAnnotationText(document) });
  annotations.set(document, annotation);
  return annotation;
}
