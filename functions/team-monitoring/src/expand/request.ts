import {
  type FunctionInput,
  functionInput,
  type Monitoring,
  monitoring,
} from '@crossplane-cortex/api';
import { errorAt, type FieldPath, type Finding } from '@crossplane-cortex/formats';
import type { z } from 'zod';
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
  const xr = parse(compositeResource, raw.xr, [], findings);
  if (!xr) return undefined;

  const before = findings.length;
  const evaluated = interpolate(raw.input, { xr, context: raw.context ?? {} }, ['input'], findings);
  const input =
    findings.length === before ? parse(functionInput, evaluated, ['input'], findings) : undefined;
  if (input && [DECLARED_BY, 'alertname', '__name__'].includes(input.team.label)) {
    findings.push(errorAt(['input', 'team', 'label'], 'is reserved; choose another label'));
  }
  // Crossplane keeps its own machinery under this key.
  const { crossplane: _machinery, ...spec } = xr.spec;
  const wanted = parse(monitoring, spec, ['spec'], findings);
  if (!input || !wanted) return undefined;

  const team = { label: input.team.label, value: input.team.value ?? xr.metadata.namespace };
  return { xr, tenant: input.tenant, team, monitoring: wanted };
}

function parse<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  at: FieldPath,
  findings: Finding[],
): Value | undefined {
  const { data, error } = schema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? 'is required' : undefined),
  });
  for (const issue of error?.issues ?? []) {
    const path = [
      ...at,
      ...issue.path.map((step) => (typeof step === 'symbol' ? String(step) : step)),
    ];
    if (issue.code !== 'unrecognized_keys') findings.push(errorAt(path, issue.message));
    else findings.push(...issue.keys.map((key) => errorAt([...path, key], 'is not a known field')));
  }
  return data;
}
