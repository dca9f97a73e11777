/** Labels that service discovery commonly gives to a target, so that all of its series share them. */
const TARGET_LABELS = new Set([
  ...['job', 'instance', 'cluster', 'namespace', 'pod', 'container', 'node', 'host', 'hostname'],
  ...['service', 'app', 'application', 'component', 'team', 'owner', 'tenant'],
  ...['env', 'environment', 'region', 'zone', 'datacenter', 'dc', 'site'],
]);

/** Labels by which common exporters name the thing that they measure. */
const SUBJECT_LABELS = new Set([
  ...['device', 'mountpoint', 'fstype', 'cpu', 'le', 'quantile'],
  ...['deployment', 'statefulset', 'daemonset', 'queue', 'topic'],
]);

export function isTargetLabel(name: string): boolean {
  return TARGET_LABELS.has(name);
}

/** Whether a matcher on this label picks whose series to read. On any other it may pick a state. */
export function namesASource(name: string): boolean {
  return TARGET_LABELS.has(name) || SUBJECT_LABELS.has(name);
}
