import { promqlSelectors, promqlTree, selectedMetric, warningAt } from '@crossplane-cortex/formats';
import type { InputGroup } from '../alerting/groups.ts';
import { alertingOf } from '../alerting/read.ts';
import type { Document } from '../input/document.ts';
import { holdsRules } from '../input/forms.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import type { Io } from '../io.ts';
import { locate } from '../report/locate.ts';
import type { XrFlags } from '../xr/flags.ts';
import type { FileResult } from './run-file.ts';
import type { Test } from './test-file.ts';

export interface UntestedAlert extends LocatedFinding {
  readonly rule: string;
  readonly group: string;
}

export interface Coverage {
  readonly alerts: number;
  readonly untested: readonly UntestedAlert[];
}

/** The rules among the command's inputs that no test file loads, as of an XR that has no test yet. */
export async function unloadedGroups(
  others: readonly Document[],
  results: readonly FileResult[],
  flags: XrFlags,
  io: Io,
): Promise<InputGroup[]> {
  const pathOf = (group: InputGroup): unknown => group.placeOfRule(0).document.source.path;
  const loaded = new Set(results.flatMap(({ groups }) => groups.map(pathOf)));
  const documents = others.filter(
    ({ form, source }) => (form === 'manifest' || holdsRules(form)) && !loaded.has(source.path),
  );
  if (documents.length === 0) return [];
  // Their errors, and the notes on their Compositions, are for validate to report.
  const quiet = { ...io, stderr: { write: () => undefined } };
  const { tenants } = await alertingOf({ documents, findings: [], unreadable: [] }, flags, quiet);
  return tenants.flatMap(({ groups }) => groups);
}

/** A rule is covered if any test file that loads it names its alert. */
export function coverageOf(
  results: readonly FileResult[],
  unloaded: readonly InputGroup[],
): Coverage {
  const alerts = new Map<string, UntestedAlert>();
  const tested = new Set<string>();
  for (const { groups, tests } of [...results, { groups: unloaded, tests: [] }]) {
    const named = new Set(tests.flatMap(({ test }) => alertsNamedBy(test)));
    for (const alert of groups.flatMap(alertsIn)) {
      const key = JSON.stringify([alert.source.path, alert.offset, alert.path, alert.rule]);
      alerts.set(key, alert);
      if (named.has(alert.rule)) tested.add(key);
    }
  }
  const untested = [...alerts].filter(([key]) => !tested.has(key)).map(([, alert]) => alert);
  return { alerts: alerts.size, untested };
}

function alertsIn({ group, placeOfRule }: InputGroup): UntestedAlert[] {
  return group.rules.flatMap(({ alert }, index) => {
    if (!alert) return [];
    const { document, path } = placeOfRule(index);
    const finding = locate(document, warningAt('untested-alert', path, `no test names ${alert}`));
    return { ...finding, rule: alert, group: group.name };
  });
}

function alertsNamedBy({ alertChecks, notificationChecks, exprChecks }: Test): string[] {
  const inQueries = exprChecks
    .flatMap(({ expr }) => promqlTree(expr) ?? [])
    .flatMap(promqlSelectors)
    .filter((selector) => selectedMetric(selector) === 'ALERTS')
    .flatMap(({ matchers }) => matchers)
    .filter(({ label, operator }) => label === 'alertname' && operator === '=')
    .map(({ operand }) => operand.value);
  return [
    ...[...alertChecks, ...notificationChecks].map(({ alertname }) => alertname),
    ...inQueries,
  ];
}
