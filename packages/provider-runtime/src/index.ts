export { KeyedMutex } from './keyed-mutex.ts';
export { KubeClient } from './kube/client.ts';
export { EventRecorder } from './kube/events.ts';
export { type Index, Informer } from './kube/informer.ts';
export type { WatchObserver } from './kube/list-watch.ts';
export { type KubeObject, keyOf, kubeObject, type ResourceType } from './kube/object.ts';
export { Secrets } from './kube/secrets.ts';
export { LeaderElection } from './leader-election.ts';
export { type Logger, messageOf } from './logger.ts';
export { Controller } from './managed/controller.ts';
export { changedNothing, ReconcileError } from './managed/error.ts';
export type { External, ManagedKind, Observation } from './managed/kind.ts';
export type { Pass } from './managed/pass.ts';
export { may, pausedBy } from './managed/policies.ts';
export { AVAILABLE, UNAVAILABLE } from './managed/reconcile.ts';
export {
  type Condition,
  conditionOf,
  type Managed,
  type ManagedSpec,
  type ManagedStatus,
  timestampOf,
} from './managed/resource.ts';
export { NO_SUBSCRIBER, type Subscriber, Topics } from './topics.ts';
