import { alertmanagerConfigKind } from '@crossplane-cortex/api';
import {
  keyOf,
  noticingChanges,
  ReconcileError,
  type Secrets,
  type Subscriber,
} from '@crossplane-cortex/provider-runtime';
import { partKey, SetupError } from '@crossplane-cortex/settings';
import { checker } from '../../checks/checker.ts';
import type { Manager } from '../../manager.ts';
import { manageTargets, type TargetController } from '../../target/manage.ts';
import { type TenantLink, tenantConfigKey } from '../../target/tenant-link.ts';
import { AddressLocks } from './document/locks.ts';
import { type Backlog, type Contribution, Mailbox } from './document/mailbox.ts';
import { Owners } from './document/owners.ts';
import { DocumentReconciler } from './document/reconciler.ts';
import { StoredFaults } from './document/stored-faults.ts';
import { updateDocument } from './document/update.ts';
import { RefusedReceivers } from './refused-receivers.ts';
import { type Rendered, renderResource } from './render.ts';
import type { AlertmanagerConfig } from './resource.ts';
import { alertmanagerConfigStatus, type PartObservation } from './status.ts';
import { PartTarget } from './target.ts';

const ANY = '*';

/**
 * Starts two controllers, with `Mailbox` between them. One reconciles each resource: it renders,
 * claims, asks for a write and reports. The other writes each tenant's document.
 */
export function manageAlertmanagerConfigs(manager: Manager, link: TenantLink): TargetController {
  const { clusterName: cluster, maxReconcileRate } = manager.flags;
  const informer = manager.watchManaged(alertmanagerConfigKind);
  const mailbox = new Mailbox(informer);
  const refused = new RefusedReceivers();
  const owners = new Owners(informer, cluster);
  const storedFaults = new StoredFaults();
  const shared = { mailbox, owners, storedFaults, cluster, locks: new AddressLocks() };
  const unresolved = informer.index((resource) => (tenantConfigKey(resource) ? undefined : ANY));
  const backlog: Backlog = {
    isBusy: (key) => controller.queue.isBusy(key),
    // An unresolved selector may lead anywhere.
    busyKeysOf: (tenantId) =>
      [
        ...link.tenantConfigKeys(tenantId).flatMap((key) => controller.byTenantConfig.peek(key)),
        ...unresolved.peek(ANY),
      ]
        .map(({ metadata }) => keyOf(metadata))
        .filter(backlog.isBusy),
  };
  const documents = new DocumentReconciler({
    concurrency: maxReconcileRate,
    hasRequests: (tenant) => mailbox.requests(tenant).length > 0,
    findAwaited: (tenant) => mailbox.findAwaited(tenant, backlog),
    update: (tenant) => updateDocument(tenant, { ...shared, signal: manager.signal }),
  });
  manager.addWriter(documents.queue);
  const request = (contribution: Contribution): void => {
    mailbox.request(contribution);
    documents.noteRequest(contribution.tenant);
  };

  const controller = manageTargets<AlertmanagerConfig, PartObservation>(manager, link, {
    informer,
    api: 'alertmanager',
    keyInTenant: ({ spec }) => partKey(spec.forProvider),
    describeTarget: ({ spec: { forProvider } }) =>
      forProvider.scope
        ? `the Alertmanager routes of scope ${JSON.stringify(forProvider.scope)}`
        : 'the base Alertmanager config',
    check: (input, bytes) => checker.run('checkAlertmanagerConfig', input, bytes),
    earlierWrite: ({ resource, subscriber }) => mailbox.collect(resource, subscriber),
    open: async (context, connection, isValid) => {
      const { metadata } = context.resource;
      const isWanted = !metadata.deletionTimestamp && (await isValid());
      const secretReader = noticingChanges(context.subscriber);
      const { rendered, renderError } = isWanted
        ? await tryRender(context.resource, manager.secrets, secretReader)
        : {};
      const target = new PartTarget({
        context,
        connection,
        cluster,
        owners,
        storedFaults,
        request,
        renderError,
        rendered: rendered && refused.applyTo(metadata.uid, rendered),
        onReceiversRefused: (reasons) => rendered && refused.add(metadata.uid, rendered, reasons),
      });
      // Before the resource reads Cortex: if that fails, another team's write still restores its part.
      const isOutdated = (): boolean => connection.isOutdated() || secretReader.hasChanged();
      mailbox.offer(target.offer(), context.subscriber, isOutdated);
      documents.noteProgress(keyOf(metadata));
      return target;
    },
    ownStatus: (_resource, seen) => alertmanagerConfigStatus(seen),
  });
  controller.queue.onDone((key) => documents.noteProgress(key));
  return controller;
}

/** A missing Secret fails a write, but not a look at the version that is running. */
async function tryRender(
  resource: AlertmanagerConfig,
  secrets: Secrets,
  subscriber: Subscriber,
): Promise<{ rendered?: Rendered; renderError?: ReconcileError }> {
  try {
    return { rendered: await renderResource(resource, secrets, subscriber) };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { renderError: new ReconcileError(error.message, { retry: 'onChange' }) };
  }
}
