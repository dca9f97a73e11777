import { mergeDocument, renderPart, splitDocument } from '@crossplane-cortex/formats';
import { AddressLocks } from '../src/kinds/alertmanager-config/document/locks.ts';
import { Mailbox } from '../src/kinds/alertmanager-config/document/mailbox.ts';
import { Owners } from '../src/kinds/alertmanager-config/document/owners.ts';
import { StoredFaults } from '../src/kinds/alertmanager-config/document/stored-faults.ts';
import { updateDocument } from '../src/kinds/alertmanager-config/document/update.ts';
import { cortexError, countingSubscriber, HERE, resourceWith } from './support.ts';

export const CLUSTER = 'west';
export const OWNER = { atProvider: { claim: HERE, configHash: 'h' }, observedGeneration: 1 };

const scopeOf = (name: string) => (name === 'base' ? undefined : { team: name });

/** The part of the resource `name`, with a receiver that says `version`. */
export function member(name: string, version = 'v1', source = {}) {
  const scope = scopeOf(name);
  const alertmanagerConfig = `route: {receiver: ${version}}\nreceivers: [{name: ${version}}]`;
  const part = renderPart(`team/${name}`, { scope, alertmanagerConfig, ...source }, new Map());
  return { name, scope, part, desiredHash: JSON.stringify([name, version, source]) };
}

export const asking = (wanted, author = { type: 'ThisCluster' }) => ({
  ...wanted,
  request: { seenAuthor: author },
});
export const documentOf = (members, cluster = CLUSTER) =>
  mergeDocument({ cluster, parts: members.map(({ part }) => part) });
export const ownersIn = ({ parts }) => parts.map(({ owner }) => owner.replace('team/', '')).sort();

let tenants = 0;

/** Owners of one tenant. `cortex.fault` may throw for a write, or hold it up. */
export function tenantWith(...names: string[]) {
  const cache = new Map(
    names.map((name) => [
      `team/${name}`,
      resourceWith({ name, status: OWNER, spec: { forProvider: { scope: scopeOf(name) } } }),
    ]),
  );
  const informer = {
    peek: (key) => cache.get(key),
    onChange: () => {},
    index: (valueFor) => ({
      peek: (value) => [...cache.values()].filter((each) => valueFor(each) === value),
    }),
  };
  const mailbox = new Mailbox(informer);
  const storedFaults = new StoredFaults();
  const options = {
    mailbox,
    storedFaults,
    owners: new Owners(informer, CLUSTER),
    locks: new AddressLocks(),
    cluster: CLUSTER,
    signal: new AbortController().signal,
  };
  const cortex = {
    document: undefined,
    fault: async (_document, _session, _signal) => {},
    hasSilences: async () => false,
    writes: 0,
    /** Every document that it has taken. */
    history: [],
  };
  const tenantId = `tenant-${++tenants}`;
  const connect = (clientOptions = {}) => {
    const write = async (document, { signal }) => {
      cortex.writes++;
      await cortex.fault(document, session, signal);
      if (Object.keys(document?.templateFiles ?? {}).some((name) => name.includes('/'))) {
        throw cortexError('Refused', { detail: 'the template name cannot contain any path' });
      }
      cortex.document = document;
      cortex.history.push(document);
    };
    const session = {
      credentials: [],
      signal: options.signal,
      clientOptions: { ...HERE, tenantId, ...clientOptions },
      createClient: () => session.client,
      client: {
        getAlertmanagerConfig: async () => cortex.document,
        setAlertmanagerConfig: write,
        deleteAlertmanagerConfig: (callOptions) => write(undefined, callOptions),
        hasSilences: () => cortex.hasSilences(),
        close: async () => {},
      },
    };
    return session;
  };
  const shared = connect();
  /** `wanted` is a member, or a name that stands for its first version. */
  const contribution = (wanted, session = shared) => {
    const fields = typeof wanted === 'string' ? member(wanted) : wanted;
    return {
      resource: cache.get(`team/${fields.name}`),
      tenant: HERE,
      session,
      operation: fields.part ? 'create' : 'delete',
      variableValues: [],
      onResult: () => {},
      ...fields,
    };
  };
  const take = (name: string, subscriber = countingSubscriber()) =>
    mailbox.collect(cache.get(`team/${name}`), subscriber);
  const tenant = {
    cache,
    cortex,
    mailbox,
    connect,
    offer: (wanted, subscriber = countingSubscriber(), isOutdated = false) =>
      mailbox.offer(contribution(wanted), subscriber, () => isOutdated),
    ask: (wanted, session = shared) => mailbox.request(asking(contribution(wanted, session))),
    /** As their reconciles would, and then the tenant's update. */
    edit: (...members) => {
      for (const wanted of members) {
        tenant.offer(wanted);
        tenant.ask(wanted);
      }
      return tenant.update();
    },
    collect: (name: string, subscriber = countingSubscriber()) => {
      const earlier = take(name, subscriber);
      return earlier?.result?.effect ?? earlier;
    },
    /** The effect of the resource's last write, with the message for its status. */
    outcome: (name: string) => {
      const { effect, error } = take(name)?.result ?? {};
      return error ? `${effect}: ${error.message}` : effect;
    },
    storedFault: (name: string) => storedFaults.get(HERE, `team/${name}`, countingSubscriber()),
    update: (address = HERE) => updateDocument(address, options),
    stored: () => cortex.document && ownersIn(splitDocument(cortex.document)),
  };
  return tenant;
}
