import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { describeResource } from '../input/resources.ts';
import { type Paint, printable } from '../terminal.ts';
import type { Comparison } from './desired.ts';

const CONTEXT_LINES = 3;
/** Finding the shortest diff takes quadratic time, and a longer one reads no better than a rewrite. */
const MAX_EDITS = 4000;

export function formatComparison(comparison: Comparison, tenantId: string, paint: Paint): string {
  const { desired, path, before, after } = comparison;
  const { resource } = desired;
  const heading = [
    `--- ${tenantId}/${path} (${before === undefined ? 'not ' : ''}in Cortex)`,
    `+++ ${after === undefined ? 'removed from ' : ''}${describeResource(resource.composedBy ?? resource)} (${resource.document.source.name})`,
  ].map((line) => paint('bold', printable(line)));
  const body = hunkLines(before ?? '', after ?? '').map((line) => {
    const colour = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line[0] ?? ''];
    const shown = line.split('\t').map(printable).join('\t');
    return colour ? paint(colour, shown) : shown;
  });
  return `${[...heading, ...body].join('\n')}\n`;
}

function hunkLines(before: string, after: string): string[] {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const hunks = structuredPatch('', '', before, after, '', '', options)?.hunks ?? [
    rewrite(before, after),
  ];
  const range = (start: number, length: number): string =>
    `${length ? start : start - 1},${length}`;
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
}

function rewrite(before: string, after: string): StructuredPatchHunk {
  const marked = (sign: string, text: string): string[] =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => sign + line);
  const [removed, added] = [marked('-', before), marked('+', after)];
  const lines = [...removed, ...added];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}
