import {
  checkAsApiServer,
  checkMonitoringRules,
  type FunctionInput,
  functionInput,
  honourSkipValidation,
  joinFindings,
  type Monitoring,
  monitoring,
  parseStrictly,
  teamMonitoringKind,
  withoutMachinery,
} from '@crossplane-cortex/api';
import { errorAt, type Finding } from '@crossplane-cortex/formats';
import { interpolate } from './interpolate.ts';
import { DECLARED_BY } from './names.ts';
import { compositeResource, type Xr } from './xr.ts';

/** What one call of the function is given, as it arrives. */
export interface RawRequest {
  readonly xr: unknown;
  readonly input: unknown;
  readonly context?: object;
  /** The composed resources that exist, by key. */
  readonly observed?: Readonly<Record<string, unknown>>;
}

export interface Request {
  readonly xr: Xr;
  readonly tenant: FunctionInput['tenant'];
  readonly team: { readonly label: string; readonly value: string };
  readonly monitoring: Monitoring;
}

/** Undefined if the request is bad. Paths start at the XR, or at `input` for the platform's half. */
export function parseRequest(raw: RawRequest, findings: Finding[]): Request | undefined {
  const xr = parseStrictly(compositeResource, raw.xr, [], findings);
  if (!xr) return undefined;

  const before = findings.length;
  const evaluated = interpolate(raw.input, { xr, context: raw.context ?? {} }, ['input'], findings);
  const input =
    findings.length === before
      ? parseStrictly(functionInput, evaluated, ['input'], findings)
      : undefined;
  if (input && [DECLARED_BY, 'alertname', '__name__'].includes(input.team.label)) {
    findings.push(errorAt(['input', 'team', 'label'], 'is reserved; choose another label'));
  }
  const spec = withoutMachinery(xr.spec);
  const ofSchema = checkAsApiServer(teamMonitoringKind, spec);
  const wanted = parseStrictly(monitoring, spec, ['spec'], ofSchema);
  const ofRules = honourSkipValidation(xr.metadata.annotations, checkMonitoringRules(spec));
  findings.push(...joinFindings(ofSchema, ofRules));
  if (!input || !wanted) return undefined;

  const team = { label: input.team.label, value: input.team.value ?? xr.metadata.namespace };
  return { xr, tenant: input.tenant, team, monitoring: wanted };
}
