import {
  checkAsApiServer,
  checkMonitoringRules,
  type FunctionInput,
  functionInput,
  honourSkipValidation,
  joinFindings,
  monitoring as monitoringSchema,
  type Notification,
  parseStrictly,
  type Service,
  service,
  shapedLike,
  teamMonitoringKind,
  type VerbatimGroup,
  verbatimGroup,
  withoutMachinery,
  withoutNulls,
} from '@crossplane-cortex/api';
import { errorAt, type FieldPath, type Finding, type Labels } from '@crossplane-cortex/formats';
import { z } from 'zod';
import { soundPartOfNotification } from '../routing/sound-part.ts';
import { evaluatorOver } from './cel.ts';
import { interpolate } from './interpolate.ts';
import { isTooDeep, MAX_DEPTH, withSortedKeys } from './json.ts';
import { DECLARED_BY, declaredBy } from './names.ts';
import { asWritten, mappingOf, type Written } from './origin.ts';
import { compositeResource, type Xr } from './xr.ts';

/** What one call of the function is given, as it arrives. */
export interface RawRequest {
  readonly xr: unknown;
  readonly input: unknown;
  readonly context?: object;
  /** The composed resources that exist, by key. */
  readonly observed?: Readonly<Record<string, unknown>>;
}

interface Placed<Value> {
  readonly value: Value;
  /** From the monitoring's root. */
  readonly at: FieldPath;
}

/** The platform's half. */
export interface Setting {
  readonly xr: Xr;
  readonly input: FunctionInput;
  readonly written: Written;
  readonly team: { readonly label: string; readonly value: string };
}

export interface Request extends Setting {
  /** Only the entries that could be read, so that one bad entry does not hide the faults of others. */
  readonly monitoring: {
    readonly services: readonly Placed<Service>[];
    readonly ruleGroups: readonly Placed<VerbatimGroup>[];
    readonly notifications: readonly Placed<Notification>[];
    readonly routeTeamAlerts: boolean;
  };
}

const entries = z.array(z.unknown()).catch([]);
const listsOfMonitoring = z
  .object({ services: entries, ruleGroups: entries, notifications: entries })
  .catch({ services: [], ruleGroups: [], notifications: [] });
const readableService = shapedLike(service);
const readableGroup = shapedLike(verbatimGroup);

/** Labels that routing and SLOs depend on. */
const RESERVED_LABELS = /^(declared_by|alertname|__name__|sloth_.*)$/;

/** The labels that only this XR's alerts carry. */
export function identityOf({ xr, team }: Setting): Labels {
  return { [team.label]: team.value, [DECLARED_BY]: declaredBy(xr) };
}

/** Paths start at the XR, or at `input`. */
export function parseSetting(raw: RawRequest, findings: Finding[]): Setting | undefined {
  const before = findings.length;
  const tooDeep = `is nested deeper than ${MAX_DEPTH} levels; flatten it`;
  if (isTooDeep(raw.xr)) findings.push(errorAt(['spec'], tooDeep));
  if (isTooDeep(raw.input)) findings.push(errorAt(['input'], tooDeep));
  if (findings.length > before) return undefined;

  const xr = parseStrictly(compositeResource, withSortedKeys(raw.xr), [], findings);
  if (!xr) return undefined;
  const evaluate = evaluatorOver(xr, raw.context ?? {});
  const { evaluated, written } = interpolate(withSortedKeys(raw.input), evaluate, findings);
  if (findings.length > before) return undefined;
  const ofInput: Finding[] = [];
  const input = parseStrictly(functionInput, withoutNulls(evaluated), ['input'], ofInput);
  findings.push(...ofInput.map((each) => ({ ...each, path: asWritten(written, each.path) })));
  if (!input) return undefined;

  const team = { label: input.team.label, value: input.team.value ?? xr.metadata.namespace };
  findings.push(...checkForcedLabels(input, team));
  return { xr, input, written, team };
}

function* checkForcedLabels(
  { labels, matchers }: FunctionInput,
  team: Setting['team'],
): Generator<Finding> {
  const forced = [
    { at: ['input', 'team', 'label'], name: team.label, value: team.value },
    ...Object.entries({ matchers, labels }).flatMap(([field, values]) =>
      Object.entries(values).map(([name, value]) => ({ at: ['input', field, name], name, value })),
    ),
  ];
  for (const { at, name, value } of forced) {
    const first = forced.find((other) => other.name === name);
    if (RESERVED_LABELS.test(name)) yield errorAt(at, 'is a reserved label; choose another');
    else if (first?.value !== value)
      yield errorAt(at, `contradicts ${first?.at.join('.')}; make them equal`);
  }
}

/** Paths start at the monitoring's root. */
export function parseMonitoring(setting: Setting, findings: Finding[]): Request {
  const { xr, input } = setting;
  // A mapping that gives null asks for nothing, not for the spec of an XR of another shape.
  const source = mappingOf(setting.written) === undefined ? xr.spec : (input.monitoring ?? {});
  const written = withoutNulls(withoutMachinery(source));
  const ofSchema = checkAsApiServer(teamMonitoringKind, written);
  const { routeTeamAlerts = false } =
    parseStrictly(monitoringSchema, written, ['spec'], ofSchema) ?? {};
  const ofRules = honourSkipValidation(xr.metadata.annotations, checkMonitoringRules(written));
  findings.push(
    ...joinFindings(ofSchema, ofRules).map((each) => ({ ...each, path: each.path.slice(1) })),
  );

  const lists = listsOfMonitoring.parse(written);
  const readable = <Value>(list: keyof typeof lists, schema: z.ZodType<Value>): Placed<Value>[] => {
    return lists[list].flatMap((item, index) => {
      const { data: value } = schema.safeParse(item);
      return value === undefined ? [] : [{ value, at: [list, index] }];
    });
  };
  const monitoring = {
    services: readable('services', readableService),
    ruleGroups: readable('ruleGroups', readableGroup),
    notifications: readable('notifications', soundPartOfNotification),
    routeTeamAlerts,
  };
  return { ...setting, monitoring };
}
