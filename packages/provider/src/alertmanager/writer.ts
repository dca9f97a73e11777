import { setTimeout as sleep } from 'node:timers/promises';
import { CortexError } from '@crossplane-cortex/cortex-client';
import {
  type Assembly,
  compareText,
  mergeDocument,
  redactRefusal,
  scopeKey,
} from '@crossplane-cortex/formats';
import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { Session } from '../connection/sessions.ts';
import { type Tenant, tenantKeyOf } from '../dependant/claim.ts';
import { metrics } from '../metrics/metrics.ts';
import { applyChanges, assemblyOf, type Change, holdsChange, strangerOf } from './changes.ts';
import { type Members, REFUSED } from './members.ts';

interface Submission extends Change {
  readonly session: Session;
  readonly signal: AbortSignal;
  readonly variableValues: readonly string[];
  /** The author of a document that is not this cluster's, whom the submitter may overrule. */
  readonly overrules: string | undefined;
}

interface Waiting extends Submission {
  readonly resolve: (wasWritten: boolean) => void;
  readonly reject: (error: unknown) => void;
}

/** Long enough for resources applied together to share a write. */
const GATHER_MS = 50;
/** Each write makes Cortex reload the tenant's Alertmanager, so a stream of edits is bundled. */
const REST_MS = 250;

/** The one writer of each tenant's document. Cortex has no conditional write, so two would lose edits. */
export class DocumentWriter {
  readonly #cluster: string;
  readonly #members: Members;
  readonly #queues = new Map<string, Set<Waiting>>();

  constructor(cluster: string, members: Members) {
    this.#cluster = cluster;
    this.#members = members;
  }

  /** Resolves once Cortex holds the change: to false if it did already. */
  submit(tenant: Tenant, submission: Submission): Promise<boolean> {
    const key = tenantKeyOf(tenant);
    const running = this.#queues.get(key);
    const queue = running ?? new Set<Waiting>();
    this.#queues.set(key, queue);
    if (!running) void this.#drain(tenant, queue);

    return new Promise((resolve, reject) => {
      const waiting: Waiting = {
        ...submission,
        resolve: (wasWritten) => queue.delete(waiting) && resolve(wasWritten),
        reject: (error) => queue.delete(waiting) && reject(error),
      };
      queue.add(waiting);
    });
  }

  async #drain(tenant: Tenant, queue: ReadonlySet<Waiting>): Promise<void> {
    await sleep(GATHER_MS);
    for (let [first] = queue; first; [first] = queue) {
      await this.#members.gather(tenant);
      const { session } = first;
      const batch = [...queue];
      try {
        await this.#writeBatch(tenant, first, batch);
      } catch (error) {
        // The fault may lie with these credentials, so the others get a turn with their own.
        for (const waiting of batch) if (waiting.session === session) waiting.reject(error);
      }
      await sleep(REST_MS);
    }
    this.#queues.delete(tenantKeyOf(tenant));
  }

  async #writeBatch(tenant: Tenant, through: Submission, batch: readonly Waiting[]): Promise<void> {
    const stored = await through.session.readDocument();
    const stranger = strangerOf(stored, this.#cluster);
    if (stranger && !batch.some(({ overrules }) => overrules === stranger)) {
      throw new ReconcileError("someone else wrote the tenant's Alertmanager config just now");
    }
    // An earlier write may have brought them in as missing parts.
    if (batch.every((change) => holdsChange(stored, change, this.#cluster))) {
      for (const waiting of batch) waiting.resolve(false);
      return;
    }

    // Where Cortex has lost the document, every team's routes must come back in the same write.
    const start = assemblyOf(stored, this.#cluster);
    const present = new Set([...start.parts, ...batch].map(({ scope }) => scopeKey(scope)));
    const missing = await this.#members.missingParts(tenant, present);
    const changes = [...batch, ...missing];
    // The base first, since fragments may need its `global`.
    changes.sort((left, right) => compareText(scopeKey(left.scope), scopeKey(right.scope)));
    await writeAccepted(through, start, changes, stored?.kind === 'foreign');
  }
}

/** Writes all the changes that Cortex will take, halving until each refusal has one cause. */
async function writeAccepted(
  through: Submission,
  start: Assembly,
  changes: readonly (Change & Partial<Waiting>)[],
  replacesForeign: boolean,
): Promise<Assembly> {
  const { session, signal } = through;
  const assembly = applyChanges(start, changes);
  if (replacesForeign && !assembly.parts.some(({ scope }) => !scope)) {
    const error = new ReconcileError(
      "only a base may replace the tenant's hand-made Alertmanager config",
    );
    for (const change of changes) change.reject?.(error);
    return start;
  }
  try {
    await send(session, assembly, signal);
    for (const change of changes) change.resolve?.(true);
    return assembly;
  } catch (error) {
    if (!(error instanceof CortexError && error.kind === 'Refused')) throw error;
    const [only] = changes;
    if (only && changes.length === 1) {
      const reason = redactRefusal(error.detail ?? '', {
        own: only.part,
        ownValues: only.variableValues ?? [],
        others: start.parts,
        otherSecrets: session.credentials,
      });
      const message = `${REFUSED}: ${reason || error.message}`;
      only.reject?.(new ReconcileError(message, { retry: 'slowly' }));
      return start;
    }
  }
  const half = Math.ceil(changes.length / 2);
  const afterFirstHalf = await writeAccepted(
    through,
    start,
    changes.slice(0, half),
    replacesForeign,
  );
  return writeAccepted(through, afterFirstHalf, changes.slice(half), replacesForeign);
}

function send(session: Session, assembly: Assembly, signal: AbortSignal): Promise<void> {
  const document = assembly.parts.length > 0 ? mergeDocument(assembly) : undefined;
  session.fence();
  if (!document) return session.client.deleteAlertmanagerConfig({ signal });
  metrics.documentBytes.observe(Buffer.byteLength(JSON.stringify(document)));
  return session.client.setAlertmanagerConfig(document, { signal });
}
