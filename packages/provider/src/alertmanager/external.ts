import {
  type AlertmanagerConfigSpec,
  ANNOTATIONS,
  checkAlertmanagerConfigSpec,
} from '@crossplane-cortex/api';
import {
  canonicalContent,
  type Labels,
  type StoredDocument,
  sizeOf,
} from '@crossplane-cortex/formats';
import {
  AVAILABLE,
  type External,
  keyOf,
  type Observation,
  type Pass,
  ReconcileError,
  type Secrets,
} from '@crossplane-cortex/provider-runtime';
import type { AlertmanagerConfig, AlertmanagerObservation } from '../caches.ts';
import type { Connection } from '../connection/connections.ts';
import { SetupError } from '../connection/error.ts';
import type { View } from '../connection/polled.ts';
import { WHOLE } from '../connection/tenant-reads.ts';
import {
  asksToAdopt,
  createUnderClaim,
  hasWritten,
  mayAdopt,
  noteOrphaned,
  refuse,
  type Tenant,
} from '../dependant/claim.ts';
import { CortexAccess } from '../dependant/cortex-access.ts';
import type { ClaimRequest, Ownership } from '../dependant/ownership.ts';
import { reportFindings } from '../dependant/validation.ts';
import { metrics } from '../metrics/metrics.ts';
import { fingerprintFor, holdsChange, otherClusterOf, partOf, strangerOf } from './changes.ts';
import { type Rendered, renderResource } from './render.ts';
import type { DocumentWriter } from './writer.ts';

type AlertmanagerPass = Pass<AlertmanagerConfigSpec, AlertmanagerObservation>;

interface AlertmanagerServices {
  readonly cluster: string;
  readonly secrets: Secrets;
  readonly ownership: Ownership<AlertmanagerConfig>;
  readonly writer: DocumentWriter;
}

/** One resource's part of its tenant's Alertmanager document. */
export class ExternalPart implements External {
  readonly name: string;
  readonly sharesWrites = true;
  readonly #pass: AlertmanagerPass;
  readonly #connection: Connection;
  readonly #services: AlertmanagerServices;
  readonly #access: CortexAccess;
  readonly #tenant: Tenant;
  readonly #scope: Labels | undefined;
  readonly #view: View<StoredDocument>;
  /** Or why there is nothing to write. That fails a write, but not a look at what is running. */
  #desired: Rendered | ReconcileError | undefined;
  #stored: StoredDocument | undefined;

  constructor(pass: AlertmanagerPass, connection: Connection, services: AlertmanagerServices) {
    const { plan, session } = connection;
    this.name = plan.tenantId;
    this.#pass = pass;
    this.#connection = connection;
    this.#services = services;
    this.#tenant = { endpoint: plan.addresses.alertmanager, tenantId: plan.tenantId };
    this.#access = new CortexAccess(pass, session, this.#tenant);
    this.#scope = pass.resource.spec.forProvider.scope;
    this.#view = session.document.view(WHOLE, pass.subscriber, fingerprintFor(this.#scope));
  }

  async observe(): Promise<Observation> {
    const pass = this.#pass;
    const isDeleting = Boolean(pass.resource.metadata.deletionTimestamp);
    if (!isDeleting) this.#desired ??= await this.#render();
    const desiredHash = this.#rendered()?.hash;
    const stored = await this.#access.observe({
      view: this.#view,
      read: this.#connection.session.readDocument,
      desiredHash,
      isUpToDate: (document) => this.#isUpToDate(document),
    });
    this.#stored = stored;
    if (stored?.kind === 'unreadable') {
      const message = `cannot read the tenant's Alertmanager config: ${stored.why}`;
      throw new ReconcileError(message, { retry: 'onChange' });
    }

    // A foreign document is all base.
    const exists = stored?.kind === 'foreign' ? !this.#scope : Boolean(partOf(stored, this.#scope));
    const upToDate = this.#isUpToDate(stored);
    if (isDeleting) return { exists, upToDate };

    this.#noteAdoption();
    if (exists) pass.setCondition(AVAILABLE);
    if (upToDate) {
      pass.report({ configurationStatus: 'Applied', configHash: desiredHash });
    } else {
      pass.report({ configurationStatus: exists ? 'Outdated' : 'Absent' });
      this.#access.noteDifference({ desiredHash });
    }
    return { exists, upToDate };
  }

  async claim(): Promise<void> {
    const pass = this.#pass;
    const other = otherClusterOf(this.#stored, this.#services.cluster);
    // An annotation that was left on must not count, or two clusters that have it would take turns.
    if (other !== undefined && (!asksToAdopt(pass.resource) || pass.atProvider.claim?.adopted)) {
      const fix = `${asksToAdopt(pass.resource) ? 'remove and set again' : 'set'} the annotation ${ANNOTATIONS.adopt}: "true"`;
      refuse(
        pass,
        'Conflict',
        `cluster ${JSON.stringify(other)} manages the tenant's Alertmanager config; to take it over, ${fix}`,
      );
    }
    if (this.#scope && this.#stored?.kind === 'foreign') {
      refuse(
        pass,
        'AlreadyExists',
        'the tenant has an Alertmanager config that no resource manages; ' +
          'an AlertmanagerConfig without a scope must adopt it first',
      );
    }
    await this.#services.ownership.take(pass, {
      tenant: this.#tenant,
      found: this.#found(),
      mayAdopt: mayAdopt(pass.resource, this.#connection.plan),
      unfitness: () => (this.#desired instanceof ReconcileError ? this.#desired : undefined),
    });
    this.#noteAdoption();
  }

  async mayDelete(): Promise<boolean> {
    const { cluster, ownership } = this.#services;
    if (!strangerOf(this.#stored, cluster))
      return ownership.mayDelete(this.#pass, this.#tenant, this.#isLastGood());
    noteOrphaned(this.#pass, "the tenant's Alertmanager config is no longer this cluster's");
    return false;
  }

  create(): Promise<void> {
    return createUnderClaim(this.#pass, async () =>
      this.#submit('create', this.#requireRendered()),
    );
  }

  async update(): Promise<void> {
    await this.#submit('update', this.#requireRendered());
  }

  delete(): Promise<void> {
    return this.#submit('delete', undefined);
  }

  async #submit(
    operation: 'create' | 'update' | 'delete',
    desired: Rendered | undefined,
  ): Promise<void> {
    await this.#access.write({ operation, desiredHash: desired?.hash }, () =>
      this.#services.writer.submit(this.#tenant, {
        scope: this.#scope,
        part: desired?.part,
        variableValues: desired?.variableValues ?? [],
        session: this.#connection.session,
        signal: this.#pass.signal,
        overrules: strangerOf(this.#stored, this.#services.cluster),
      }),
    );
    if (!desired) return;
    const size = sizeOf(desired.part);
    for (const what of ['receivers', 'routes', 'templateFiles'] as const)
      metrics[what].observe(size[what]);
  }

  async #render(): Promise<Rendered | ReconcileError> {
    const { resource, subscriber } = this.#pass;
    const invalid = reportFindings(this.#pass, checkAlertmanagerConfigSpec(resource.spec));
    try {
      return invalid ?? (await renderResource(resource, this.#services.secrets, subscriber));
    } catch (error) {
      if (error instanceof SetupError) return error;
      throw error;
    }
  }

  #rendered(): Rendered | undefined {
    return this.#desired instanceof ReconcileError ? undefined : this.#desired;
  }

  #requireRendered(): Rendered {
    const rendered = this.#rendered();
    if (!rendered) throw this.#desired;
    return rendered;
  }

  #found(): ClaimRequest['found'] {
    const stored = this.#stored;
    const content = stored?.kind === 'foreign' ? stored.content : partOf(stored, this.#scope);
    if (!content) return stored?.kind === 'foreign' ? 'different' : 'nothing';
    const isIdentical = canonicalContent(content) === this.#rendered()?.canonical;
    return isIdentical || this.#isLastGood() ? 'identical' : 'different';
  }

  /** A changed endpoint may be another name for the same Cortex. */
  #isLastGood(): boolean {
    const { atProvider, resource } = this.#pass;
    return (
      hasWritten(atProvider) &&
      partOf(this.#stored, this.#scope)?.owner === keyOf(resource.metadata)
    );
  }

  #isUpToDate(stored: StoredDocument | undefined): boolean {
    const part = this.#rendered()?.part;
    return (
      part !== undefined &&
      holdsChange(stored, { scope: this.#scope, part }, this.#services.cluster)
    );
  }

  #noteAdoption(): void {
    const {
      resource,
      atProvider: { claim },
    } = this.#pass;
    const adopted = asksToAdopt(resource) && (claim?.adopted || this.#isUpToDate(this.#stored));
    this.#pass.report({ claim: claim && { ...claim, adopted: adopted || undefined } });
  }
}
