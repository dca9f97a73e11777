import { NEWEST_CORTEX, OLDEST_CORTEX } from '../../cortex-version.ts';
import { didYouMean } from '../../suggest.ts';
import { GLOBAL_SHAPE, PRESET_GLOBALS } from '../schema/config.ts';
import { type AnyShape, fieldShape, type ScalarShape, type StructShape } from '../schema/shape.ts';
import { variablesIn } from '../variables.ts';
import { REDACTED } from './load-time-templates.ts';
import { RULES } from './rules.ts';
import { type Context, isSensitive, isSet, keyOf, type Value, valueAt } from './value.ts';

const GLOBAL = 'global.';

/** Checks what the schema says of a value that is in force once merge keys are applied. */
export function checkValue(context: Context, value: Value, global: Value | undefined): void {
  const { shape, isNull, path } = value;
  if (shape.kind === 'scalar') checkScalar(context, value, shape);
  if (shape.kind === 'any' && isNull) checkFreeFormNull(context, value, shape);
  if (shape.kind !== 'struct') return;
  if (!isNull) checkStruct(context, value, shape, global);
  else if (typeof path.at(-1) === 'number') {
    const level = shape.neverNull ? 'error' : 'warning';
    context.report.add(
      'empty-value',
      level,
      value,
      'this entry is empty; fill it in, or remove it',
    );
  }
}

/** Cortex's own validation crashes on it. */
function checkFreeFormNull({ report }: Context, value: Value, { nestedSince }: AnyShape): void {
  const advice = "write '', or remove it";
  if (nestedSince) report.requires(value, 'a null here', { until: nestedSince - 1, advice });
  else report.error('null-value', value, `Cortex cannot take a null here; ${advice}`);
}

function checkScalar(context: Context, value: Value, shape: ScalarShape): void {
  const { report } = context;
  if (value.isNull && shape.format === 'regex')
    report.error('empty-value', value, "has no pattern; write ''");
  if (value.isNull && shape.format === 'groupLabel')
    report.error('empty-value', value, 'this entry is empty');
  if (value.isNull && shape.format === 'labelName') {
    report.requires(value, 'an empty entry', { until: 19, advice: 'remove it' });
  }
  if (!value.isSet) return;
  if (shape.file) checkFile(context, value, shape.file.forbiddenSince);
  if (shape.format === 'secretRef') {
    report.warn(
      'secret-manager-reference',
      keyOf(value),
      `Cortex has no secret manager to resolve this; ${useVariable(value)}`,
    );
  }
  if (shape.secret && value.text === REDACTED) {
    report.warn(
      'placeholder-credential',
      value,
      "is the status page's placeholder, not a credential; put the real one here",
    );
  }
  checkVariables(context, value);
}

function checkFile({ report }: Context, value: Value, forbiddenSince: number | undefined): void {
  const [key, advice] = [keyOf(value), useVariable(value)];
  const { cortexMinor } = report.options;
  if (forbiddenSince === OLDEST_CORTEX) {
    report.error('file-reference', key, `Cortex forbids ${value.path.at(-1)}; ${advice}`);
  } else if (forbiddenSince !== undefined && (cortexMinor ?? forbiddenSince) >= forbiddenSince) {
    report.requires(key, 'reading this from a file', { until: forbiddenSince - 1, advice });
  } else {
    report.warn('file-reference', key, `names a file on Cortex's own disk; ${advice}`);
  }
}

function useVariable({ path }: Value): string {
  const key = path.at(-1);
  const inline = typeof key === 'string' ? key.replace(/_(file|ref)$/, '') : 'an entry of secrets';
  return `set ${inline} to $(NAME), and name a Secret in variables`;
}

function checkVariables({ report, variables, isRaw }: Context, value: Value): void {
  if (isRaw || value.node.kind !== 'scalar') return;
  const { text } = value.node;
  for (const name of new Set(variablesIn(text))) {
    if (variables.has(name) || report.isFull('undefined-variable')) continue;
    // Inside a credential, what looks like a variable may be a part of it.
    const isHidden = isSensitive(value) && text !== `$(${name})`;
    const shown = isHidden ? '…' : name.slice(0, 100);
    const fix = `add it to variables, or write $$(${shown})${didYouMean(name, variables)}`;
    report.warn('undefined-variable', value, `$(${shown}) stays as written; ${fix}`);
  }
}

function checkStruct(context: Context, value: Value, shape: StructShape, global?: Value): void {
  const { report } = context;
  for (const names of shape.needs ?? []) checkNeed(context, value, shape, names, global);
  for (const names of shape.exclusive ?? []) {
    const [first, second] = names.filter((name) => isSet(value, name));
    const field = second && valueAt(value, second);
    if (field)
      report.error(
        'invalid-combination',
        keyOf(field),
        `cannot be used with ${first}; remove one of them`,
      );
  }
  for (const [name, companions] of Object.entries(shape.companions ?? {})) {
    const field = valueAt(value, name);
    if (field?.isSet && !companions.some((companion) => isGiven(value, companion))) {
      report.error('invalid-combination', keyOf(field), `needs ${companions[0]} beside it`);
    }
  }
  if (shape.rule) RULES[shape.rule](context, value, global);
}

function checkNeed(
  { report, source }: Context,
  value: Value,
  shape: StructShape,
  names: readonly string[],
  global: Value | undefined,
): void {
  const newestKnown = Math.max(report.options.cortexMinor ?? 0, NEWEST_CORTEX);
  const own = names.filter((name) => !name.startsWith(GLOBAL));
  const defaults = names
    .filter((name) => !own.includes(name))
    .map((name) => name.slice(GLOBAL.length))
    .filter((name) => (fieldShape(GLOBAL_SHAPE, name)?.since ?? 0) <= newestKnown);
  const holds = (parent: Value | undefined, name: string): boolean =>
    shape.emptyCounts ? valueAt(parent, name) !== undefined : isSet(parent, name);
  const hasDefault = (name: string): boolean =>
    global?.fields.has(name)
      ? holds(global, name)
      : PRESET_GLOBALS.includes(name) || (global?.misspelt?.has(name) ?? false);
  if (own.some((name) => holds(value, name) || isGiven(value, name))) return;
  if (defaults.some(hasDefault)) return;

  const everywhere = own.filter((name, index) => index === 0 || !fieldShape(shape, name)?.since);
  const needs = `needs ${everywhere.join(' or ')}`;
  const [fallback] = defaults;
  if (!fallback) report.error('missing-field', value, needs);
  else if (source.scope)
    report.warn('needs-base-global', value, `${needs}, unless the base sets global.${fallback}`);
  else report.error('missing-field', value, `${needs}; set it here, or set global.${fallback}`);
}

/** A forbidden file or a misspelling already has its finding, and needs no second one. */
function isGiven(value: Value, name: string): boolean {
  return isSet(value, name) || isSet(value, `${name}_file`) || (value.misspelt?.has(name) ?? false);
}
