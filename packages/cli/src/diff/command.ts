import { checkResource } from '../check-resource.ts';
import type { ConnectionFlags } from '../cortex/flags.ts';
import { type Inputs, readInputs } from '../input/documents.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import { ResourceIndex } from '../input/resource-index.ts';
import { describeResource, type Resource, resourcesOf } from '../input/resources.ts';
import { EXIT, type ExitCode, Failure, type Io } from '../io.ts';
import { formatFindings, hasErrors } from '../report/formats.ts';
import { type IgnoreFlags, withoutIgnored } from '../report/ignore.ts';
import { distinct } from '../report/locate.ts';
import { count, type Progress, painterFor, tell, withProgress } from '../terminal.ts';
import { checkTargets } from '../validate/targets.ts';
import { type Composed, compose } from '../xr/compose.ts';
import type { XrFlags } from '../xr/flags.ts';
import { chooseBatches, groupByTenantConfig } from './batches.ts';
import { chooseClientOptions } from './client-options.ts';
import { compareBatch } from './compare.ts';
import { type Comparison, parseDesired, whyNotApplied } from './desired.ts';
import { desiredByXr } from './dropped.ts';
import { formatComparison } from './unified.ts';

export async function diff(
  paths: string[],
  flags: ConnectionFlags & XrFlags & IgnoreFlags,
  io: Io,
): Promise<ExitCode> {
  const inputs = await withProgress(io, (progress) => readInputs(paths, io, progress));
  const composed = await withProgress(io, (progress) =>
    compose(resourcesOf(inputs.documents, flags.namespace), flags, io, progress),
  );
  const { resources } = composed;
  const { invalid, errors } = await withProgress(io, async (progress) => check(composed, progress));
  const findings = withoutIgnored(distinct([...inputs.findings, ...errors]), flags);
  io.stderr.write(formatFindings(findings, 'text', painterFor(io.stderr, io.env)));
  warnOfUncompared(inputs, io);
  for (const note of composed.notes) tell(io, 'note', note);

  const resourceIndex = new ResourceIndex(resources);
  const checkedInputs = { resources, resourceIndex, invalid };
  const items = resources.flatMap((each) => (invalid.has(each) ? [] : (parseDesired(each) ?? [])));
  const xrs = composed.renderings
    .filter(({ xr }) => !invalid.has(xr))
    .flatMap((each) => desiredByXr(each, items));
  const batches = groupByTenantConfig([...items, ...xrs], checkedInputs);
  const chosen = chooseBatches(batches, flags);
  for (const { name, tenant, items: skipped } of batches.filter((each) => !chosen.includes(each))) {
    const place = `tenant ${tenant?.tenantId}${tenant?.endpoint ? ` at ${tenant.endpoint}` : ''}`;
    const xr = skipped.find(({ kind }) => kind === 'xr');
    const what = xr
      ? describeResource(xr.resource)
      : `${count(skipped.length, 'resource')} of ${name}`;
    tell(io, 'note', `skipped ${what}, which is ${place}`);
  }
  if (chosen.length === 0 && !hasErrors(findings)) {
    throw new Failure(
      'nothing was compared: found no RuleGroup, AlertmanagerConfig or XR of the tenant',
    );
  }

  let [compared, changed, hasFailed] = [0, 0, inputs.unreadable.length > 0];
  for (const batch of chosen) {
    try {
      const options = await chooseClientOptions(batch, checkedInputs, flags, io);
      const comparisons = await compareBatch(batch, options, resourceIndex, io);
      changed += show(comparisons, options.tenantId, io);
      compared += comparisons.filter(({ before, after }) => before ?? after).length;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      tell(io, 'error', error.message);
      hasFailed = true;
    }
  }
  const left = [...invalid].filter(({ composedBy }) => !composedBy).length;
  const rest = left > 0 ? ` Left out ${count(left, 'invalid resource')}.` : '';
  if (compared > 0 || !hasFailed) {
    io.stderr.write(`Compared ${count(compared, 'resource')}: ${changed} would change.${rest}\n`);
  }
  if (hasFailed) return EXIT.failure;
  return changed > 0 || hasErrors(findings) ? EXIT.findings : EXIT.fine;
}

function check(
  { resources, checked, unrendered, findings: xrFindings, renderErrors }: Composed,
  progress: Progress,
): { invalid: Set<Resource>; errors: LocatedFinding[] } {
  const invalid = new Set(unrendered);
  const clashes = checkTargets(resources);
  const found = resources.flatMap((resource, index) => {
    progress(`checking ${index + 1}/${resources.length}`);
    // The function has checked an XR, and with it the children.
    const own = checked.has(resource) || resource.composedBy ? [] : checkResource(resource, {});
    const findings = (own ?? []).concat(clashes.get(resource) ?? []);
    if (hasErrors(findings)) invalid.add(resource).add(resource.composedBy ?? resource);
    return findings;
  });
  const errors = [...found, ...xrFindings, ...renderErrors].filter(
    ({ severity }) => severity === 'error',
  );
  return { invalid, errors };
}

function warnOfUncompared({ documents }: Inputs, io: Io): void {
  const plain = documents.filter(({ form }) => form !== 'manifest' && form !== 'unknown');
  for (const { name } of new Set(plain.map(({ source }) => source))) {
    tell(io, 'warning', `${name} is not compared; import turns it into manifests`);
  }
}

/** Prints the differences, and counts the resources that have any. */
function show(comparisons: readonly Comparison[], tenantId: string, io: Io): number {
  let changed = 0;
  for (const comparison of comparisons) {
    const { resource } = comparison.desired;
    const name = describeResource(resource.composedBy ?? resource);
    for (const note of comparison.notes) tell(io, 'note', `${name}: ${note}`);
    if (comparison.before === comparison.after) continue;
    const reason = whyNotApplied(comparison);
    if (reason) {
      tell(io, 'note', `${name} differs from Cortex, but changes nothing, since ${reason}`);
    } else {
      io.stdout.write(formatComparison(comparison, tenantId, painterFor(io.stdout, io.env)));
      for (const warning of comparison.warnings ?? []) tell(io, 'warning', `${name}: ${warning}`);
      changed++;
    }
  }
  return changed;
}
