import { errorAt, formatDuration, type Labels, sortedEntries } from '@crossplane-cortex/formats';
import { formatLabels } from '../layout.ts';
import { count } from '../terminal.ts';
import type { FiringAlert } from './promtool-output.ts';
import type { AlertCheck, ExpectedAlert, ExpectedMap } from './test-file.ts';
import { section, type TestFinding } from './test-finding.ts';

/** As in promtool, each alert of the name must be expected, and each entry stands for one alert. */
export function judgeAlerts(check: AlertCheck, firing: readonly FiringAlert[]): TestFinding[] {
  const { alertname, evalMs, expected, path } = check;
  const got = firing.filter(({ labels }) => labels.alertname === alertname);
  const pairs = pairUp(expected, got);
  const paired = new Set(pairs.values());
  const missing = expected.filter((each) => !paired.has(each));
  const unexpected = got.filter((each) => !pairs.has(each));
  if (missing.length === 0 && unexpected.length === 0) return [];

  const what =
    got.length === expected.length
      ? 'fires with other labels or annotations'
      : `gives ${count(got.length, 'alert')}, not ${expected.length}`;
  const message = `at ${formatDuration(evalMs)}, ${alertname} ${what}`;
  const details = [
    ...section('Expected, but not firing', missing.map(describeExpected)),
    ...section('Firing, but not expected', unexpected.map(describeFiring)),
    ...section('Differences', differencesOfOnly(missing, unexpected)),
    ...(got.length === 0 ? describeOthers(firing) : []),
  ];
  return [{ ...errorAt('test-failed', path, message), details, rule: alertname }];
}

/** For where the alert that was asked for does not fire. */
export function describeOthers(firing: readonly FiringAlert[]): string[] {
  if (firing.length === 0) return ['No alert fires then.'];
  return section(
    'Firing then',
    firing.map(({ labels }) => describeAlert(labels)),
  );
}

export function describeAlert({ alertname, ...rest }: Labels): string {
  return `${alertname}{${formatLabels(rest)}}`;
}

/** An empty value stands for an absent one, as in a selector. */
export function hasSubset(actual: Labels, subset: Labels): boolean {
  return differingNames(actual, { values: subset, isSubset: true }).length === 0;
}

function differingNames(actual: Labels, { values, isSubset }: ExpectedMap): string[] {
  const [got, wanted] = [new Map(sortedEntries(actual)), new Map(sortedEntries(values))];
  if (isSubset)
    return [...wanted.keys()].filter((name) => (got.get(name) ?? '') !== wanted.get(name));
  const names = new Set([...wanted.keys(), ...got.keys()]);
  return [...names].filter((name) => got.get(name) !== wanted.get(name));
}

function differences(expected: ExpectedAlert, alert: FiringAlert): string[] {
  const describe = (kind: string, actual: Labels, map: ExpectedMap, names: string[]): string[] =>
    names.map((name) => `${kind} ${name} is ${show(actual, name)}, not ${show(map.values, name)}`);
  // The check itself gives the alert's name.
  const labels = differingNames(alert.labels, expected.labels).filter(
    (name) => name !== 'alertname',
  );
  const annotations = differingNames(alert.annotations, expected.annotations);
  return [
    ...describe('label', alert.labels, expected.labels, labels),
    ...describe('annotation', alert.annotations, expected.annotations, annotations),
  ];
}

function show(map: Labels, name: string): string {
  return Object.hasOwn(map, name) ? JSON.stringify(map[name]) : 'absent';
}

/** With several on a side there is no telling which were meant to go together. */
function differencesOfOnly(missing: ExpectedAlert[], unexpected: FiringAlert[]): string[] {
  const [[expected], [alert]] = [missing, unexpected];
  const isPair = expected && alert && missing.length === 1 && unexpected.length === 1;
  return isPair ? differences(expected, alert) : [];
}

/** A subset may fit several alerts, so an entry gives its alert up if it can take another. */
function pairUp(
  expected: readonly ExpectedAlert[],
  got: readonly FiringAlert[],
): Map<FiringAlert, ExpectedAlert> {
  const fitting = new Map(
    expected.map((entry) => [entry, got.filter((alert) => differences(entry, alert).length === 0)]),
  );
  const pairs = new Map<FiringAlert, ExpectedAlert>();
  const place = (entry: ExpectedAlert, tried: Set<FiringAlert>): boolean => {
    for (const alert of fitting.get(entry) ?? []) {
      if (tried.has(alert)) continue;
      tried.add(alert);
      const holder = pairs.get(alert);
      if (holder && !place(holder, tried)) continue;
      pairs.set(alert, entry);
      return true;
    }
    return false;
  };
  for (const entry of expected) place(entry, new Set());
  return pairs;
}

function describeExpected({ labels, annotations }: ExpectedAlert): string[] {
  const describe = ({ values, isSubset }: ExpectedMap): string =>
    [formatLabels(values), isSubset ? '...' : ''].filter(Boolean).join(', ');
  return describeMaps(describe(labels), describe(annotations));
}

function describeFiring({
  labels: { alertname: _, ...labels },
  annotations,
}: FiringAlert): string[] {
  return describeMaps(formatLabels(labels), formatLabels(annotations));
}

function describeMaps(labels: string, annotations: string): string[] {
  const isWorthALine = annotations !== '' && annotations !== '...';
  return [`- labels {${labels}}`, ...(isWorthALine ? [`  annotations {${annotations}}`] : [])];
}
