import { type CheckOptions, errorAt } from '@crossplane-cortex/formats';
import { checkResource } from '../check-resource.ts';
import type { Document } from '../input/document.ts';
import { holdsRules } from '../input/forms.ts';
import { HELM_ACTION, HELM_ADVICE } from '../input/helm.ts';
import { type LocatedFinding, locateAt } from '../input/located-finding.ts';
import { resourcesOf } from '../input/resources.ts';
import { Failure, type Io } from '../io.ts';
import { lineAndColumnAt, linesOf } from '../report/lines.ts';
import type { Progress } from '../terminal.ts';
import { involvesXrs, type XrFlags } from '../xr/flags.ts';
import { checkAlertmanagerFile, checkUpload } from './alertmanager.ts';
import { RuleChecker } from './rules.ts';
import { checkTargets } from './targets.ts';

interface CheckResult {
  readonly findings: readonly LocatedFinding[];
  /** How many documents were of a form or kind that we check. */
  readonly checked: number;
  readonly hasUnreadableFile: boolean;
  readonly notes: readonly string[];
}

export async function checkDocuments(
  documents: readonly Document[],
  options: CheckOptions & XrFlags,
  io: Io,
  progress: Progress,
): Promise<CheckResult> {
  const results: LocatedFinding[][] = [];
  const report = ({ source }: Document): void =>
    progress(`checking ${results.length + 1}/${documents.length}: ${source.name}`);

  const resources = resourcesOf(documents, options.namespace);
  // Loaded late, so that plain rule files are checked without starting the function.
  const composed = involvesXrs(resources, options)
    ? await (await import('../xr/compose.ts')).compose(resources, documents, options, io, progress)
    : undefined;
  for (const resource of resources) {
    report(resource.document);
    const findings = composed?.checked.has(resource) ? [] : checkResource(resource, options);
    if (findings) results.push(findings);
  }
  const rules = new RuleChecker(options);
  let hasUnreadableFile = false;
  for (const document of documents) {
    const { form, source } = document;
    if (composed?.selected.has(document)) results.push([]);
    else if (holdsRules(form)) results.push(rules.check(document, () => report(document)));
    if (form === 'alertmanagerUpload') results.push(checkUpload(document, options));
    if (form !== 'alertmanagerFile') continue;
    report(document);
    const findings = await checkAlertmanagerFile(document, options).catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      hasUnreadableFile = true;
      return [locateAt(source, 0, errorAt('unreadable-file', [], error.message))];
    });
    results.push(findings);
  }
  const applied = composed?.resources ?? resources;
  const clashes = checkTargets(applied);
  const findings = [
    ...[...results.flat(), ...(composed?.findings ?? [])].map(addHelmHint),
    ...(composed?.renderErrors ?? []).map(
      (each): LocatedFinding => ({ ...each, severity: 'warning' }),
    ),
    ...clashes.values(),
  ];
  return { findings, checked: results.length, hasUnreadableFile, notes: composed?.notes ?? [] };
}

/** A Helm template may well be YAML, and then fails where its values belong. */
function addHelmHint(finding: LocatedFinding): LocatedFinding {
  const line = linesOf(finding.source).texts[lineAndColumnAt(finding).line - 1] ?? '';
  const isHelm = finding.severity === 'error' && line.length < 1000 && HELM_ACTION.test(line);
  return isHelm
    ? { ...finding, message: `${finding.message}; it seems that ${HELM_ADVICE}` }
    : finding;
}
