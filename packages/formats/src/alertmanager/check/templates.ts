import { checkAvailability } from '../../cortex-version.ts';
import {
  aboutKey,
  errorAt,
  type Finding,
  hazardAt,
  isError,
  positionIn,
  warningAt,
} from '../../finding.ts';
import { didYouMean } from '../../suggest.ts';
import { checkTemplate, type TemplateCheck, type TemplateName } from '../../template/check.ts';
import {
  BUILT_IN_ALERTMANAGER_TEMPLATES as BUILT_IN,
  ALERTMANAGER_TEMPLATE_FUNCTIONS as functions,
} from '../../template/functions.ts';
import { ReceiverTemplates } from '../../template/run/alertmanager.ts';
import { failingCalls, failureFindings } from '../../template/run/findings.ts';
import type { Note } from '../../template/run/runner.ts';
import { scopePrefix } from '../scope.ts';
import { quoteName } from './report.ts';
import { checkTemplateList, isBareFileName } from './template-list.ts';
import { type Context, isSensitive, type Value } from './value.ts';

const MAX_FILE_NAME_BYTES = 255;
const MAX_FILE_WARNINGS = 100;
const MAX_REPORTED_NAMES = 10;

interface TemplateFile extends TemplateCheck {
  readonly name: string;
  readonly text: string;
  /** Whether an entry of `templates` matches it. Undefined if a variable hides that. */
  readonly isListed: boolean | undefined;
}

/** The templates that a call can find, besides Alertmanager's own. */
interface Library {
  readonly defined: ReadonlySet<string>;
  /** False where Cortex may hold more: in the tenant's base, or in a file that was not given. */
  readonly isComplete: boolean;
  readonly runs: ReceiverTemplates;
}

/** Reports on the templates inside the config, and returns the findings about the files. */
export function checkTemplates(context: Context, config: Value, values: Value[]): Finding[] {
  const { source, report, isRaw } = context;
  const listed = checkTemplateList(context, config);
  const files = Object.entries(source.templateFiles ?? {}).map(([name, text]) => ({
    ...checkTemplate(text, { functions, ...report.options }),
    name,
    text,
    isListed: listed?.files.has(name),
  }));
  const isLoaded = ({ isListed }: TemplateFile): boolean => !isRaw || isListed !== false;
  const loaded = files.filter(isLoaded);
  const library: Library = {
    // Each file is itself a template, under the file's name.
    defined: new Set(loaded.flatMap((file) => [file, ...file.defined].map(({ name }) => name))),
    isComplete: !source.scope && (!isRaw || listed?.hasUnmatched === false),
    runs: new ReceiverTemplates(loaded, report.options),
  };
  const inline = values.filter(
    ({ shape }) => shape.kind === 'scalar' && shape.format === 'template',
  );
  // Aliases repeat a node, and its use in a credential decides what a message may quote.
  const inOrder = [...inline.filter((value) => !isSensitive(value)), ...inline.filter(isSensitive)];
  for (const value of new Map(inOrder.map((each) => [each.node, each])).values()) {
    checkInline(context, value, library);
  }

  const notesByFile = library.runs.finish();
  const findings: Finding[] = [];
  for (const file of files) {
    const isFull = findings.length >= MAX_FILE_WARNINGS;
    const notes = notesByFile.get(file.name) ?? [];
    const inRuns =
      isFull || !isLoaded(file)
        ? []
        : [
            ...failureFindings(file.text, notes),
            ...checkCalls(context, file.called, notes, library),
          ];
    const inFile = [...checkFile(context, file), ...inRuns].filter(
      (each) => !isFull || isError(each),
    );
    for (const { position, ...finding } of inFile) {
      const path = ['templateFiles', file.name];
      findings.push({ ...finding, path, position: positionIn(file.text, position?.offset ?? 0) });
    }
  }
  return findings;
}

function checkFile({ source, isRaw }: Context, file: TemplateFile): Finding[] {
  const findings: Finding[] = [];
  const room = MAX_FILE_NAME_BYTES - (source.scope ? scopePrefix(source.scope).length : 0);
  if (!isBareFileName(file.name) || file.name.includes('\0')) {
    findings.push(aboutKey(errorAt('invalid-name', [], 'must be a file name without a path')));
  } else if (Buffer.byteLength(file.name) > room) {
    findings.push(
      aboutKey(errorAt('limit-exceeded', [], `its name is longer than ${room} bytes; shorten it`)),
    );
  }
  if (isRaw && file.isListed === false) {
    return [
      ...findings,
      warningAt('unlisted-template-file', [], 'is never loaded; add its name under templates'),
    ];
  }
  // Cortex stores a broken file that nothing lists, but we list it.
  const soften = (finding: Finding): Finding =>
    isError(finding) && !file.isListed && !source.scope
      ? asWarning(finding, 'this file is loaded too, so Cortex will refuse the write')
      : finding;
  return [...findings, ...file.findings.map(soften), ...(source.scope ? redefinitions(file) : [])];
}

function redefinitions({ name, defined }: TemplateFile): Finding[] {
  return [{ name, offset: 0 }, ...defined]
    .filter((definition) => BUILT_IN.has(definition.name))
    .slice(0, MAX_REPORTED_NAMES)
    .map((definition) => {
      const rule = `a config with a scope cannot redefine the built-in ${quoteName(definition.name)}`;
      const fix = 'give it a name of its own, and call that from the receiver';
      return at(definition.offset, hazardAt('outside-scope', [], `${rule}; ${fix}`));
    });
}

function checkInline(context: Context, value: Value, library: Library): void {
  const { report } = context;
  if (!value.text?.includes('{{')) return;
  const check = checkTemplate(value.text, { functions, ...report.options });
  const local = new Set(check.defined.map(({ name }) => name));
  const called = check.called.filter(({ name }) => !local.has(name));
  const findings = check.findings.map((finding) =>
    isError(finding) ? asWarning(finding, 'notifications will fail') : finding,
  );
  const notes = library.runs.runInline(check.tree);
  findings.push(...failureFindings(value.text, notes));
  // The search for a suggestion is slow, so it is left out where no finding would be shown.
  const failing = provenCalls(called, notes, library);
  const shown = [
    ...(report.isFull('template-fails') ? [] : failing),
    ...(report.isFull('undefined-template')
      ? []
      : called.filter((call) => !failing.some(({ name }) => name === call.name))),
  ];
  findings.push(...checkCalls(context, shown, notes, library));
  for (const { code, message, position, versions } of findings) {
    report.add(
      code,
      'warning',
      { path: value.path, offset: offsetInSource(context, value, position?.offset ?? 0) },
      isSensitive(value) ? 'notifications may fail on the template here; check it' : message,
      versions,
    );
  }
}

function provenCalls(
  called: readonly TemplateName[],
  notes: readonly Note[],
  { isComplete }: Library,
): TemplateName[] {
  return isComplete ? failingCalls(called, notes) : [];
}

function checkCalls(
  { source, report }: Context,
  called: readonly TemplateName[],
  notes: readonly Note[],
  library: Library,
): Finding[] {
  const { defined } = library;
  const findings = new Map<string, Finding>();
  const failing = provenCalls(called, notes, library);
  for (const call of [...failing, ...called]) {
    const { name, offset } = call;
    if (findings.size >= MAX_REPORTED_NAMES) break;
    if (defined.has(name) || findings.has(name)) continue;
    const [template, builtIn] = [`the template ${quoteName(name)}`, BUILT_IN.get(name)];
    if (builtIn) {
      const [finding] = checkAvailability([], template, builtIn, report.options);
      if (finding) findings.set(name, at(offset, { ...finding, severity: 'warning' }));
      continue;
    }
    const fix = didYouMean(name, [...defined, ...BUILT_IN.keys()]) || '; define it in a file';
    const condition = source.scope ? 'unless the base defines it' : 'if they get to this call';
    const finding = failing.includes(call)
      ? warningAt(
          'template-fails',
          [],
          `${template} is not defined, so notifications will fail${fix}`,
        )
      : warningAt(
          'undefined-template',
          [],
          `${template} is not defined, so notifications will fail ${condition}${fix}`,
        );
    findings.set(name, at(offset, finding));
  }
  return [...findings.values()];
}

function asWarning(finding: Finding, outcome: string): Finding {
  return { ...finding, severity: 'warning', message: `${outcome}: ${finding.message}` };
}

/** The line and column are filled in once it is known in which text the finding is shown. */
function at(offset: number, finding: Finding): Finding {
  return { ...finding, position: { offset, line: 0, column: 0 } };
}

/** Follows the scalar's visible characters through its quotes, escapes and indentation. */
function offsetInSource({ source, document }: Context, value: Value, index: number): number {
  const { node, offset, text = '' } = value;
  const end = (node.kind === 'scalar' && document.ends.get(node)) || offset;
  const spelling = source.alertmanagerConfig.slice(offset, end);
  let found = (/^(?:[|>].*|["'])/.exec(spelling)?.[0].length ?? 0) - 1;
  for (const character of text.slice(0, index + 1).replace(/\s/g, '')) {
    found = spelling.indexOf(character, found + 1);
    if (found < 0) return offset;
  }
  return offset + Math.max(found, 0);
}
