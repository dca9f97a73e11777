import {
  checkMonitoringRules,
  functionInput,
  monitoring,
  type Pack,
  type PackParam,
  parseStrictly,
  withoutNulls,
} from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkRuleGroup,
  errorAt,
  type FieldPath,
  type Finding,
  nestFindings,
} from '@crossplane-cortex/formats';
import {
  evaluatorOver,
  interpolate,
  packGroups,
  parseSetting,
} from '@crossplane-cortex/function-team-monitoring';
import { z } from 'zod';
import { locate, type Remark } from '../report/remark.ts';
import { type Composition, locateInStep } from './composition.ts';
import { isWithin } from './versions.ts';

const OF_ONE_FIELD = /^(is required$|must be )/;
const STAND_IN = 'example';

const map = z.record(z.string(), z.unknown()).catch({});

/** What is wrong with a Composition's use of the function, whichever XR comes. */
export function checkComposition(composition: Composition, options: CheckOptions): Remark[] {
  const { resource, type, steps } = composition;
  const ofType = (['apiVersion', 'kind'] as const)
    .filter((field) => !type[field])
    .map((field) => errorAt(['spec', 'compositeTypeRef', field], 'is required'));
  return [
    ...[...resource.misreadings, ...ofType].map((each) => locate(resource.document, each)),
    ...steps.flatMap((step) =>
      checkInput(step.input, options).map((each) => locateInStep(composition, step, each)),
    ),
  ];
}

/** Paths start at `input`. */
function checkInput(written: unknown, options: CheckOptions): Finding[] {
  const ofSyntax: Finding[] = [];
  const computed: FieldPath[] = [];
  const input = withoutNulls(withoutEvaluating(written, computed, ofSyntax));
  const isLiteral = (path: FieldPath): boolean =>
    !computed.some((each) => isWithin(path, each) || isWithin(each, path));

  const ofSchema: Finding[] = [];
  parseStrictly(functionInput, input, ['input'], ofSchema);
  const fields = map.parse(input);
  const ofPacks = Object.entries(map.parse(fields.packs)).flatMap(([name, pack]) =>
    checkPack(name, pack, isLiteral, options),
  );
  const findings = [...ofSchema, ...ofPacks].filter(
    (each) => isLiteral(each.path) || concernsName(each),
  );
  // Whether fields go together cannot be told while one of them may come to null.
  const ofMonitoring = checkMonitoring(fields.monitoring, options).filter(
    (each) =>
      concernsName(each) ||
      isLiteral(OF_ONE_FIELD.test(each.message) ? each.path : each.path.slice(0, -1)),
  );
  return [...ofSyntax, ...findings, ...ofMonitoring, ...checkLabels(fields, isLiteral)];
}

/** Leaves each text that has an expression as it is, and adds its path to `computed`. */
function withoutEvaluating(input: unknown, computed: FieldPath[], findings: Finding[]): unknown {
  const evaluate = evaluatorOver({}, {});
  return mapTexts(input, ['input'], (text, path) => {
    let isComputed = false;
    const faults: Finding[] = [];
    const parse = (expression: string): unknown => {
      isComputed = true;
      // A branch that is never taken is parsed and type-checked, but needs no XR.
      return evaluate(`true ? dyn(0) : ${expression}`);
    };
    const { evaluated } = interpolate(text, parse, faults);
    findings.push(...faults.map((each) => ({ ...each, path })));
    if (!isComputed && faults.length === 0) return evaluated;
    computed.push(path);
    return text;
  });
}

function concernsName({ message }: Finding): boolean {
  return message.startsWith('is not a known field');
}

function mapTexts(
  value: unknown,
  path: FieldPath,
  change: (text: string, path: FieldPath) => unknown,
): unknown {
  if (typeof value === 'string') return change(value, path);
  if (Array.isArray(value)) return value.map((item, at) => mapTexts(item, [...path, at], change));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapTexts(item, [...path, key], change)]),
  );
}

function checkMonitoring(written: unknown, options: CheckOptions): Finding[] {
  if (written === undefined) return [];
  const findings = checkMonitoringRules(written, options);
  parseStrictly(monitoring, written, ['spec'], findings);
  return findings.map((each) => ({
    ...each,
    path: ['input', 'monitoring', ...each.path.slice(1)],
  }));
}

/** Asks the function about the forced labels alone, with a stand-in for all that an XR decides. */
function checkLabels(
  fields: Record<string, unknown>,
  isLiteral: (path: FieldPath) => boolean,
): Finding[] {
  const [team, labels, matchers] = ['team', 'labels', 'matchers'].map((field) =>
    Object.fromEntries(
      Object.entries(map.parse(fields[field])).filter(([name]) =>
        isLiteral(['input', field, name]),
      ),
    ),
  );
  const label = isLiteral(['input', 'team', 'label']) ? String(team?.label ?? 'team') : STAND_IN;
  const value = team?.value ?? matchers?.[label] ?? labels?.[label] ?? STAND_IN;
  const { apiVersion, kind } = fields;
  const tenant = { id: STAND_IN };
  const input = { apiVersion, kind, tenant, team: { label, value }, labels, matchers };
  const xr = { kind: STAND_IN, metadata: { name: STAND_IN, namespace: STAND_IN } };
  const findings: Finding[] = [];
  // Without a setting, the findings are the schema's, which are reported already.
  return parseSetting({ xr, input }, findings) ? findings : [];
}

/** Fills the pack with its defaults, as a service that sets only what it must. */
function checkPack(
  name: string,
  written: unknown,
  isLiteral: (path: FieldPath) => boolean,
  options: CheckOptions,
): Finding[] {
  const pack: Pack | undefined = functionInput.shape.packs.safeParse({ [name]: written }).data?.[
    name
  ];
  if (!pack) return [];
  const at = ['input', 'packs', name];
  const params = Object.fromEntries(
    Object.entries(pack.params)
      .filter(([key, param]) => param.default === undefined || !isLiteral([...at, 'params', key]))
      .map(([key, param]) => [key, standInFor(param)]),
  );
  const ofDefaults: Finding[] = [];
  const groups = packGroups({ name: STAND_IN }, { name, params }, { [name]: pack }, [], ofDefaults);
  const rules = groups.flatMap((group) => group.rules);
  const ofRules = rules.length > 0 ? checkRuleGroup({ name, rules }, options) : [];
  return nestFindings(at, [
    ...ofDefaults.map((each) => ({ ...each, path: [...each.path, 'default'] })),
    // Filling moves the text, so a position in it is not one in the pack.
    ...ofRules.map((each) => ({ ...each, position: undefined })),
  ]);
}

function standInFor({ type, min, max }: PackParam): string | number {
  if (type === 'number') return Math.min(Math.max(1, min ?? 1), max ?? Number.MAX_VALUE);
  return type === 'duration' ? '5m' : STAND_IN;
}
