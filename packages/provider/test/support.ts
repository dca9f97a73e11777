import { CortexError } from '@crossplane-cortex/cortex-client';

export const HERE = { endpoint: 'http://cortex', tenantId: 'a' };
export const ELSEWHERE = { endpoint: 'http://cortex.svc', tenantId: 'a' };

/** A managed resource as the informer holds it. */
export function resourceWith({ name = 'app', metadata = {}, spec = {}, status = undefined } = {}) {
  return {
    metadata: {
      name,
      namespace: 'team',
      uid: `uid-${name}`,
      resourceVersion: '1',
      generation: 1,
      creationTimestamp: '2026-01-01T00:00:00Z',
      ...metadata,
    },
    spec: { managementPolicies: ['*'], forProvider: {}, ...spec },
    status,
  };
}

export const cortexError = (kind, fields = {}) =>
  new CortexError(`${kind} error`, {
    kind,
    operation: 'getRuleGroup',
    mayHaveWritten: kind === 'ServerError' || kind === 'Unreachable',
    ...fields,
  });

/** Each condition of a status change, as `Type=Status/Reason`. */
export const conditionsIn = ({ conditions = [] }) =>
  conditions.map(({ type, status, reason }) => `${type}=${status}/${reason}`).sort();

/** Counts wake-ups, and holds what it is given until `release`. */
export function countingSubscriber() {
  const releases = [];
  const subscriber = {
    wakes: 0,
    wake: () => void subscriber.wakes++,
    retain: (release) => void releases.push(release),
    release: () => {
      for (const release of releases.splice(0)) release();
    },
  };
  return subscriber;
}
