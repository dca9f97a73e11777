import type { ConnectionFlags } from '../cortex/flags.ts';
import {
  type Batch,
  chooseBatches,
  describeSkipped,
  groupByTenantConfig,
} from '../diff/batches.ts';
import { chooseClientOptions } from '../diff/client-options.ts';
import { parseDesired } from '../diff/desired.ts';
import { findInvalid } from '../diff/invalid.ts';
import type { CheckedInputs } from '../diff/tenant-config.ts';
import type { Document } from '../input/document.ts';
import { readInputs } from '../input/documents.ts';
import { holdsRules } from '../input/forms.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import { ResourceIndex } from '../input/resource-index.ts';
import { resourcesOf } from '../input/resources.ts';
import { EXIT, type ExitCode, Failure, type Io } from '../io.ts';
import { formatFindings, hasErrors, type OutputFormat } from '../report/formats.ts';
import { type IgnoreFlags, withoutIgnored } from '../report/ignore.ts';
import { distinct } from '../report/locate.ts';
import { count, painterFor, tell, withProgress } from '../terminal.ts';
import { RuleChecker } from '../validate/rules.ts';
import { type Composed, compose } from '../xr/compose.ts';
import type { XrFlags } from '../xr/flags.ts';
import { recordedBy, type Subject, subjectOf, subjectsInFile } from './subjects.ts';
import { checkTenant, type QueryFlags, type Tenant, type TenantResult } from './tenant.ts';
import { describeUnchecked, uncheckedAsJson } from './unchecked.ts';

export interface CheckFlags extends ConnectionFlags, XrFlags, IgnoreFlags, QueryFlags {
  readonly output: OutputFormat;
  readonly strict?: boolean;
}

/** Rules that reach one tenant in one way. */
interface Share {
  readonly batch: Batch;
  readonly subjects: readonly Subject[];
}

export async function check(paths: string[], flags: CheckFlags, io: Io): Promise<ExitCode> {
  const { inputs, composed, invalid, errors } = await withProgress(io, async (progress) => {
    const inputs = await readInputs(paths, io, progress);
    const resources = resourcesOf(inputs.documents, flags.namespace);
    const composed = await compose(resources, flags, io, progress);
    return { inputs, composed, ...findInvalid(composed, progress) };
  });
  for (const note of composed.notes) tell(io, 'note', note);
  const ruleFiles = inputs.documents.filter(({ form }) => holdsRules(form));
  const offline = [...inputs.findings, ...errors, ...errorsIn(ruleFiles)];

  const { resources } = composed;
  const checkedInputs = { resources, resourceIndex: new ResourceIndex(resources), invalid };
  const shares = [
    ...sharesOfManifests(composed, checkedInputs, flags, io),
    ...sharesOfFiles(ruleFiles, flags),
  ];
  if (shares.length === 0 && !hasErrors(offline)) {
    throw new Failure('nothing was checked: found no rules of the tenant');
  }

  let hasFailed = inputs.unreadable.length > 0;
  const goOn = (error: unknown): void => {
    if (!(error instanceof Failure)) throw error;
    tell(io, 'error', error.message);
    hasFailed = true;
  };
  const alsoRecorded = [...invalid].flatMap(recordedBy);
  // One tenant's rules go together, since some may record what others read.
  const tenants = new Map<string, Tenant>();
  for (const { batch, subjects } of shares) {
    const options = await chooseClientOptions(batch, checkedInputs, flags, io).catch(goOn);
    if (!options) continue;
    const key = JSON.stringify([options.endpoint, options.tenantId]);
    const known = tenants.get(key) ?? { options, subjects: [], alsoRecorded };
    tenants.set(key, { ...known, subjects: [...known.subjects, ...subjects] });
  }
  const results: TenantResult[] = [];
  for (const tenant of tenants.values()) {
    const result = await checkTenant(tenant, flags, io).catch(goOn);
    if (result) results.push(result);
  }

  // Ignored first, since the rules of a pack share findings. Reversed, so that the first rule is named.
  const all = [...offline, ...results.flatMap((result) => result.findings)];
  const findings = distinct(withoutIgnored(all, flags).reverse());
  const unchecked = results.flatMap((result) => result.unchecked);
  const json = { unchecked: unchecked.map(uncheckedAsJson) };
  io.stdout.write(formatFindings(findings, flags.output, painterFor(io.stdout, io.env), json));
  for (const message of describeUnchecked(unchecked)) tell(io, 'error', message);
  if (flags.output !== 'json') {
    const left = [...invalid].filter(({ composedBy }) => !composedBy).length;
    io.stderr.write(summarize(results, findings, left));
  }
  if (hasFailed || unchecked.length > 0) return EXIT.failure;
  return hasErrors(findings) || (flags.strict && findings.length > 0) ? EXIT.findings : EXIT.fine;
}

function errorsIn(ruleFiles: readonly Document[]): LocatedFinding[] {
  const checker = new RuleChecker({});
  return ruleFiles
    .flatMap((document) => checker.check(document, () => undefined))
    .filter(({ severity }) => severity === 'error');
}

function sharesOfManifests(
  { resources, renderings }: Composed,
  inputs: CheckedInputs,
  flags: ConnectionFlags,
  io: Io,
): Share[] {
  const groups = resources
    .flatMap((each) => (inputs.invalid.has(each) ? [] : (parseDesired(each) ?? [])))
    .filter(({ kind }) => kind === 'group');
  const batches = groupByTenantConfig(groups, inputs);
  const chosen = chooseBatches(batches, flags, 'check');
  for (const batch of batches.filter((each) => !chosen.includes(each))) {
    tell(io, 'note', describeSkipped(batch));
  }
  return chosen.map((batch) => ({
    batch,
    subjects: batch.items.flatMap((item) =>
      item.kind === 'group' ? subjectOf(item, renderings) : [],
    ),
  }));
}

function sharesOfFiles(ruleFiles: readonly Document[], { id, address }: ConnectionFlags): Share[] {
  const name = ruleFiles[0]?.source.name;
  if (name === undefined) return [];
  if (!id || !address) throw new Failure(`${name} names no tenant; give --id and --address`);
  return [{ batch: { name, items: [] }, subjects: ruleFiles.flatMap(subjectsInFile) }];
}

function summarize(
  results: readonly TenantResult[],
  findings: readonly LocatedFinding[],
  invalid: number,
): string {
  const unchecked = results.reduce((sum, result) => sum + result.unchecked.length, 0);
  const rules = results.reduce((sum, result) => sum + result.rules, 0);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const amount = `${unchecked > 0 ? `${rules - unchecked} of ` : ''}${count(rules, 'rule')}`;
  const found = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`;
  const rest = invalid > 0 ? ` Left out ${count(invalid, 'invalid resource')}.` : '';
  return `Checked ${amount} against ${count(results.length, 'tenant')}: ${found}.${rest}\n`;
}
