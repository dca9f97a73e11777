import {
  compareText,
  formatPath,
  messageWithInnerPath,
  type VersionRange,
} from '@crossplane-cortex/formats';
import { type Paint, printable } from '../terminal.ts';
import { excerptOf } from './excerpt.ts';
import { describePlace, lineAndColumnAt } from './lines.ts';
import type { Remark } from './remark.ts';

export const OUTPUT_FORMATS = ['text', 'json', 'github'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export function formatRemarks(
  remarks: readonly Remark[],
  format: OutputFormat,
  paint: Paint,
): string {
  const sorted = remarks.toSorted(
    (left, right) => compareText(left.source.name, right.source.name) || left.offset - right.offset,
  );
  switch (format) {
    case 'text':
      return sorted.map((remark) => asText(remark, paint)).join('');
    case 'json':
      return `${JSON.stringify({ findings: sorted.map(asJson) }, undefined, 2)}\n`;
    case 'github':
      return sorted.map(asAnnotation).join('');
  }
}

export function hasErrors(remarks: readonly Remark[]): boolean {
  return remarks.some(({ severity }) => severity === 'error');
}

function describe(remark: Remark): string {
  const { path, code } = remark;
  return `${path && `${path}: `}${messageWithInnerPath(remark)} [${code}]`;
}

function asText(remark: Remark, paint: Paint): string {
  const colour = remark.severity === 'error' ? 'red' : 'yellow';
  const where = paint('bold', `${printable(describePlace(remark))}:`);
  const heading = `${where} ${paint(colour, `${remark.severity}:`)} ${printable(describe(remark))}\n`;
  const place = lineAndColumnAt(remark);
  const excerpt = excerptOf(remark.source, place);
  if (!excerpt) return `${heading}\n`;
  const number = String(place.line).padStart(5);
  return (
    `${heading}${paint('dim', `${number} |`)} ${excerpt.text}\n` +
    `${paint('dim', `${' '.repeat(number.length)} |`)} ${' '.repeat(excerpt.indent)}${paint(colour, '^')}\n\n`
  );
}

function asJson(remark: Remark): object {
  const { line, column } = lineAndColumnAt(remark);
  const { source, path, severity, code, innerPath = [], target, rule, versions } = remark;
  return {
    file: source.name,
    line,
    column,
    path,
    severity,
    message: messageWithInnerPath(remark),
    code,
    innerPath: formatPath(innerPath) || undefined,
    target,
    rule,
    versions: versions && versionsAsJson(versions),
  };
}

function versionsAsJson({ since, until, flag }: VersionRange): object {
  return { since: since && `1.${since}`, until: until && `1.${until}`, flag };
}

function asAnnotation(remark: Remark): string {
  const { line, column } = lineAndColumnAt(remark);
  const file = remark.source.name.replace(/[%\r\n:,]/g, encodeURIComponent);
  const message = describe(remark).replace(/[%\r\n]/g, encodeURIComponent);
  return `::${remark.severity} file=${file},line=${line},col=${column}::${message}\n`;
}
