import { type Availability, type CheckOptions, checkAvailability } from '../cortex-version.ts';
import { errorAt, type Finding, isError, positionIn, warningAt } from '../finding.ts';
import { didYouMean } from '../suggest.ts';
import { shortened } from './cursor.ts';
import {
  ALERTMANAGER_TEMPLATE_FUNCTIONS,
  GO_FUNCTIONS,
  HELM_FUNCTIONS,
  RULE_TEMPLATE_FUNCTIONS,
} from './functions.ts';
import { findHelmEscape } from './helm-escape.ts';
import { type Token, tokenize } from './lexer.ts';
import { namesIn, type TemplateName } from './names.ts';
import { type ParsedTemplate, parseTemplate } from './parser.ts';
import type { Tree } from './tree.ts';

export type { TemplateName };

interface TemplateOptions extends CheckOptions {
  /** Besides Go's own, which are always known. */
  readonly functions: ReadonlyMap<string, Availability>;
  /** Set before the text starts, each with its `$`. */
  readonly variables?: readonly string[];
}

export interface TemplateCheck {
  /** An error is what Go refuses to parse. */
  readonly findings: Finding[];
  /** A block is in both lists. Both are filled as far as possible for broken text too. */
  readonly defined: TemplateName[];
  readonly called: TemplateName[];
  /** Of a text that Go parses, unless it is very long. */
  readonly tree?: Tree;
}

/** In UTF-16 code units. A Kubernetes object holds little more. */
const MAX_LENGTH = 1024 * 1024;
const MAX_FINDINGS_OF_A_KIND = 10;

/** Go 1.23 added it. Cortex 1.17 and 1.18 were released with Go 1.21 and 1.22. */
const ELSE_WITH: Availability = {
  since: 19,
  advice: 'write {{ else }}{{ with …}} and one more {{ end }}',
};

const HELM_EQUIVALENTS = new Map([
  ['default', 'or, as in or .Value "fallback"'],
  ['coalesce', 'or'],
  ['upper', 'toUpper'],
  ['lower', 'toLower'],
  ['quote', 'printf "%q"'],
  ['round', 'printf "%.0f"'],
  ['toString', 'print'],
  ['include', 'template'],
  ['replace', 'reReplaceAll'],
  ['regexReplaceAll', 'reReplaceAll'],
  ['regexMatch', 'match'],
  ['contains', 'match'],
]);

const FOREIGN_KEYWORDS = new Map([
  ...['endif', 'endfor', 'endrange', 'endwith', 'fi'].map((word) => [word, 'end'] as const),
  ...['elif', 'elsif', 'elseif'].map((word) => [word, 'else if'] as const),
  ['for', 'range'],
]);

type Placed = [offset: number, finding: Finding];

export function checkTemplate(text: string, options: TemplateOptions): TemplateCheck {
  if (!text.includes('{{')) return { findings: [], defined: [], called: [] };
  if (text.length > MAX_LENGTH) {
    const message = `is longer than ${MAX_LENGTH} characters; split or shorten the template`;
    const finding = { ...errorAt('limit-exceeded', [], message), position: positionIn(text, 0) };
    return { findings: [finding], defined: [], called: [] };
  }
  const tokens = tokenize(text);
  const names = namesIn(tokens);
  const parsed = parseTemplate(tokens, options.variables ?? []);
  const findings = [...judge(parsed, options), ...judgeEscapes(tokens)]
    .sort(([left], [right]) => left - right)
    .map(([offset, finding]) => ({ ...finding, position: positionIn(text, offset) }));
  const errors = findings.filter(isError);
  return {
    // What would fail in a run is beside the point while the text cannot be parsed.
    findings: errors.length > 0 ? errors : findings,
    tree: errors.length > 0 ? undefined : parsed.tree,
    defined: names.filter(({ keyword }) => keyword !== 'template'),
    called: names.filter(({ keyword }) => keyword !== 'define'),
  };
}

function judge(parsed: ParsedTemplate, options: TemplateOptions): Placed[] {
  const { fault, functions, elseWiths } = parsed;
  const placed = [
    ...judgeEach(functions, (name) => checkFunction(name, options)),
    ...judgeEach(elseWiths, () => checkAvailability([], 'else with', ELSE_WITH, options)),
  ];
  if (fault) placed.push([fault.offset, errorAt(fault.code, [], fault.message)]);
  return placed;
}

function judgeEscapes(tokens: readonly Token[]): Placed[] {
  const offset = findHelmEscape(tokens);
  const message =
    'this prints a template as plain text, and fills in nothing; ' +
    'if it is an escape for Helm, render the chart first, or remove the outer {{ }} and quotes';
  return offset === undefined ? [] : [[offset, warningAt('helm-escape', [], message)]];
}

/** Reports each name once, where it is first used. */
function judgeEach(tokens: readonly Token[], check: (name: string) => Finding[]): Placed[] {
  const placed: Placed[] = [];
  const reported = new Set<string>();
  for (const { text, offset } of tokens) {
    if (reported.size >= MAX_FINDINGS_OF_A_KIND) break;
    if (reported.has(text)) continue;
    for (const finding of check(text)) {
      reported.add(text);
      placed.push([offset, finding]);
    }
  }
  return placed;
}

function checkFunction(name: string, options: TemplateOptions): Finding[] {
  const availability = options.functions.get(name) ?? GO_FUNCTIONS.get(name);
  if (availability) return checkAvailability([], `the function ${name}`, availability, options);
  return [
    errorAt(
      'template-unknown-function',
      [],
      `the function ${shortened(name)} is not defined${adviceFor(name, options)}`,
    ),
  ];
}

function adviceFor(name: string, { functions, variables = [] }: TemplateOptions): string {
  if (variables.includes(`$${name}`)) return `; did you mean $${name}?`;
  if (FOREIGN_KEYWORDS.has(name)) return `; did you mean ${FOREIGN_KEYWORDS.get(name)}?`;
  if (RULE_TEMPLATE_FUNCTIONS.has(name)) return "; only a rule's labels and annotations have it";
  if (HELM_FUNCTIONS.has(name)) {
    const equivalent = HELM_EQUIVALENTS.get(name);
    const fix = equivalent ? `use ${equivalent}` : 'do without it, or let Helm render it first';
    return `; it is a Helm or Sprig function, which Cortex lacks here, so ${fix}`;
  }
  if (ALERTMANAGER_TEMPLATE_FUNCTIONS.has(name)) return "; only Alertmanager's templates have it";
  return (
    didYouMean(name, [
      ...functions.keys(),
      ...GO_FUNCTIONS.keys(),
      'range',
      'template',
      'define',
    ]) || '; start a field with . and a variable with $, and put text in "double quotes"'
  );
}
