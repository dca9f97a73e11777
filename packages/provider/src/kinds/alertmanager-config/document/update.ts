import type { CortexError } from '@crossplane-cortex/cortex-client';
import { type Assembly, mergeDocument, redactRefusal } from '@crossplane-cortex/formats';
import { ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { Tenant } from '@crossplane-cortex/settings';
import { exponentialBuckets } from 'prom-client';
import { histogram } from '../../../metrics/define.ts';
import { requestFailure } from '../../../session/failure.ts';
import { tryRead } from '../../../session/feed.ts';
import type { Session } from '../../../session/session.ts';
import {
  acceptedWrite,
  failedWrite,
  refusedWrite,
  type WriteResult,
} from '../../../target/write.ts';
import { documentFeed, requireReadable } from './feed.ts';
import type { Contribution, Mailbox } from './mailbox.ts';
import { planDocument } from './plan.ts';
import { type ChangeResult, writePlan } from './write.ts';

const documentBytes = histogram(
  'alertmanager_document_bytes',
  'Size of each merged document that was sent.',
  exponentialBuckets(1024, 4, 8),
);

export interface UpdateOptions {
  readonly mailbox: Mailbox;
  readonly cluster: string;
  readonly signal: AbortSignal;
}

/**
 * Reads the tenant's document, plans, writes, and gives each member its result. It goes through the
 * connection of the first resource that asked. Never rejects.
 */
export async function updateDocument(
  tenant: Tenant,
  { mailbox, cluster, signal }: UpdateOptions,
): Promise<void> {
  const unfinished = new Set(mailbox.requests(tenant));
  const finish = (member: Contribution, result: WriteResult): void => {
    unfinished.delete(member);
    mailbox.end(member, result);
  };
  const reject = (member: Contribution, message: string): void =>
    finish(member, failedWrite(member.operation, new ReconcileError(message)));
  const dropDisallowed = (): void => {
    for (const request of unfinished) {
      if (!mailbox.isStillAllowed(request))
        reject(request, 'the resource changed before its write');
    }
  };

  dropDisallowed();
  const session = [...unfinished][0]?.session;
  if (!session) return;
  try {
    const { value, error } = await tryRead(documentFeed(session).read);
    if (error) throw requestFailure(error);
    const stored = requireReadable(value);
    // Nothing is awaited from here until the write begins, so what is allowed now is allowed then.
    dropDisallowed();
    const plan = planDocument(stored, [...unfinished, ...mailbox.restorable(tenant)], cluster);
    for (const member of plan.held)
      finish(member, { operation: member.operation, effect: 'Unneeded' });
    for (const member of plan.outdated) {
      reject(member, "someone else wrote the tenant's Alertmanager config just now");
    }
    for (const member of plan.changes) {
      unfinished.add(member);
      mailbox.begin(member);
    }
    await writePlan(plan, {
      send: (assembly) => send(session, assembly, signal),
      report: (member, result) => finish(member, toWriteResult(member, result, session)),
    });
  } catch (error) {
    // The fault may lie with these credentials, so requests that came with others get another turn.
    for (const member of unfinished) {
      const failure = failedWrite(member.operation, error);
      if (member.request && member.session === session) finish(member, failure);
      else mailbox.interrupt(member, failure.effect === 'Uncertain');
    }
  }
}

async function send(session: Session, assembly: Assembly, signal: AbortSignal): Promise<void> {
  const document = assembly.parts.length > 0 ? mergeDocument(assembly) : undefined;
  session.fence();
  if (!document) return session.client.deleteAlertmanagerConfig({ signal });
  documentBytes.observe(Buffer.byteLength(JSON.stringify(document)));
  return session.client.setAlertmanagerConfig(document, { signal });
}

function toWriteResult(member: Contribution, result: ChangeResult, session: Session): WriteResult {
  const { operation } = member;
  // Cortex quotes the document, which holds every team's credentials.
  const reasonFor = (error: CortexError, document: Assembly): string =>
    redactRefusal(error.detail ?? '', {
      own: member.part,
      ownValues: member.variableValues,
      others: document.parts,
      otherSecrets: session.credentials,
    }) || error.message;

  switch (result.type) {
    case 'Written':
      return acceptedWrite(operation);
    case 'NeedsBase': {
      const message = "only a base may replace the tenant's hand-made Alertmanager config";
      return failedWrite(operation, new ReconcileError(message));
    }
    case 'Refused': {
      const message = `Cortex refused the Alertmanager config: ${reasonFor(result.error, result.document)}`;
      return refusedWrite(operation, message);
    }
    case 'ReceiversRefused':
      member.onReceiversRefused(
        new Map(
          [...result.refusals].map(([name, error]) => [name, reasonFor(error, result.document)]),
        ),
      );
      return result.isChanged ? acceptedWrite(operation) : { operation, effect: 'Unneeded' };
  }
}
