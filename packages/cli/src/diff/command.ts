import { teamMonitoringKind } from '@crossplane-cortex/api';
import type { CortexClient } from '@crossplane-cortex/cortex-client';
import { splitDocument } from '@crossplane-cortex/formats';
import { withClient } from '../cortex/client.ts';
import { accessOf, type ConnectionFlags } from '../cortex/flags.ts';
import { Catalogue } from '../input/catalogue.ts';
import { type Inputs, readInputs } from '../input/documents.ts';
import { describeResource, isKind, type Resource, resourcesOf } from '../input/resources.ts';
import { EXIT, type ExitCode, Failure, type Io } from '../io.ts';
import { formatRemarks, hasErrors } from '../report/formats.ts';
import type { Remark } from '../report/remark.ts';
import { count, type Progress, painterFor, tell, withProgress } from '../terminal.ts';
import { checkResource } from '../validate/manifests.ts';
import { checkTargets } from '../validate/targets.ts';
import { compareConfig } from './alertmanager.ts';
import { compareGroups } from './rule-groups.ts';
import { type Comparison, restraintOn, type Subject, subjectOf } from './subjects.ts';
import { type Batch, batchesOf, chooseBatches, clientOptionsOf } from './tenants.ts';
import { formatComparison } from './unified.ts';

export async function diff(paths: string[], flags: ConnectionFlags, io: Io): Promise<ExitCode> {
  const inputs = await withProgress(io, (progress) => readInputs(paths, io, progress));
  const resources = resourcesOf(inputs.documents);
  const { invalid, errors } = await withProgress(io, async (progress) =>
    check(resources, progress),
  );
  const remarks = [...inputs.remarks, ...errors];
  io.stderr.write(formatRemarks(remarks, 'text', painterFor(io.stderr, io.env)));
  warnOfUncompared(inputs, resources, io);

  const catalogue = new Catalogue(resources);
  const subjects = resources.flatMap((each) => (invalid.has(each) ? [] : (subjectOf(each) ?? [])));
  const batches = batchesOf(subjects, catalogue, invalid);
  const chosen = chooseBatches(batches, flags);
  for (const { name, declared, subjects } of batches.filter((each) => !chosen.includes(each))) {
    const place = `tenant ${declared?.tenantId}${declared?.endpoint ? ` at ${declared.endpoint}` : ''}`;
    tell(io, 'note', `skipped ${count(subjects.length, 'resource')} of ${name}, which is ${place}`);
  }
  if (chosen.length === 0 && !hasErrors(remarks)) {
    throw new Failure(
      'nothing was compared: found no RuleGroup or AlertmanagerConfig of the tenant',
    );
  }

  let [compared, changed, hasFailed] = [0, 0, inputs.unreadable.length > 0];
  for (const batch of chosen) {
    try {
      changed += await diffBatch(batch, catalogue, flags, io);
      compared += batch.subjects.length;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      tell(io, 'error', error.message);
      hasFailed = true;
    }
  }
  const rest = invalid.size > 0 ? ` Left out ${count(invalid.size, 'invalid resource')}.` : '';
  if (compared > 0 || !hasFailed) {
    io.stderr.write(`Compared ${count(compared, 'resource')}: ${changed} would change.${rest}\n`);
  }
  if (hasFailed) return EXIT.failure;
  return changed > 0 || hasErrors(remarks) ? EXIT.findings : EXIT.fine;
}

function check(
  resources: readonly Resource[],
  progress: Progress,
): { invalid: Set<Resource>; errors: Remark[] } {
  const invalid = new Set<Resource>();
  const clashes = checkTargets(resources);
  const errors = resources.flatMap((resource, index) => {
    progress(`checking ${index + 1}/${resources.length}`);
    const remarks = (checkResource(resource, {}) ?? []).concat(clashes.get(resource) ?? []);
    if (hasErrors(remarks)) invalid.add(resource);
    return remarks.filter(({ severity }) => severity === 'error');
  });
  return { invalid, errors };
}

function warnOfUncompared({ documents }: Inputs, resources: readonly Resource[], io: Io): void {
  const plain = documents.filter(({ form }) => form !== 'manifest' && form !== 'unknown');
  for (const { name } of new Set(plain.map(({ source }) => source))) {
    tell(io, 'warning', `${name} is not compared; import turns it into manifests`);
  }
  for (const resource of resources.filter((each) => isKind(each, teamMonitoringKind))) {
    tell(
      io,
      'warning',
      `${describeResource(resource)} is not compared; diff its composed resources`,
    );
  }
}

/** Prints the differences, and counts the resources that have any. */
async function diffBatch(
  batch: Batch,
  catalogue: Catalogue,
  flags: ConnectionFlags,
  io: Io,
): Promise<number> {
  const tenantId = batch.declared?.tenantId ?? flags.id ?? '';
  const options = clientOptionsOf(batch, flags, tenantId, await accessOf(flags, tenantId, io));
  const comparisons = await withProgress(io, (progress) => {
    progress(`reading tenant ${tenantId} from Cortex`);
    return withClient(options, io, (client) => compare(batch.subjects, client, catalogue));
  });
  let changed = 0;
  for (const comparison of comparisons) {
    const name = describeResource(comparison.subject.resource);
    for (const note of comparison.notes) tell(io, 'note', `${name}: ${note}`);
    if (comparison.before === comparison.after) continue;
    const restraint = restraintOn(comparison);
    if (restraint) {
      tell(io, 'note', `${name} differs from Cortex, but changes nothing, since ${restraint}`);
    } else {
      io.stdout.write(formatComparison(comparison, tenantId, painterFor(io.stdout, io.env)));
      changed++;
    }
  }
  return changed;
}

async function compare(
  subjects: readonly Subject[],
  client: CortexClient,
  catalogue: Catalogue,
): Promise<Comparison[]> {
  const groups = await compareGroups(
    subjects.filter((each) => each.kind === 'group'),
    client,
  );
  const configs = subjects.filter((each) => each.kind === 'config');
  const stored = configs.length > 0 ? await client.getAlertmanagerConfig() : undefined;
  const document = stored && splitDocument(stored);
  return [...groups, ...configs.map((subject) => compareConfig(subject, document, catalogue))];
}
