import { type CortexMinor, OLDEST_CORTEX } from '../../cortex-version.ts';

/** What a place in an Alertmanager config may hold. */
export type Shape = ScalarShape | ListShape | DictionaryShape | StructShape | AnyShape;

export type Format =
  | 'text'
  | 'template'
  | 'boolean'
  | 'integer'
  | 'count'
  | 'number'
  | 'duration'
  | 'period'
  | 'goDuration'
  | 'timeout'
  | 'url'
  | 'secretUrl'
  | 'webhookUrl'
  | 'proxyUrl'
  | 'hostPort'
  | 'labelName'
  | 'groupLabel'
  | 'regex'
  | 'matchers'
  | 'responderType'
  | 'secretRef'
  | 'timeOfDay'
  | 'weekdays'
  | 'daysOfMonth'
  | 'months'
  | 'years'
  | 'location';

interface Versioned {
  /** The first Cortex that knows the field. */
  readonly since?: CortexMinor;
}

export interface ScalarShape extends Versioned {
  readonly kind: 'scalar';
  readonly format: Format;
  readonly secret?: boolean;
  readonly choices?: readonly string[];
  /** The value is a path on Cortex's own disk. */
  readonly file?: { readonly forbiddenSince?: CortexMinor };
}

export interface ListShape extends Versioned {
  readonly kind: 'list';
  readonly item: Shape;
}

export interface DictionaryShape extends Versioned {
  readonly kind: 'dictionary';
  readonly value: Shape;
  readonly keys?: 'labelNames' | 'headers';
  /** As for a struct. */
  readonly resets?: boolean;
}

export interface StructShape extends Versioned {
  readonly kind: 'struct';
  readonly fields: Readonly<Record<string, Shape>>;
  /** Each entry lists fields of which one must be set. `global.x` is a default from `global`. */
  readonly needs?: readonly (readonly string[])[];
  /** An empty text meets those needs. */
  readonly emptyCounts?: boolean;
  /** Each entry lists fields of which at most one may be set. */
  readonly exclusive?: readonly (readonly string[])[];
  /** A field, then the fields of which it needs one. */
  readonly companions?: Readonly<Record<string, readonly string[]>>;
  /** Names what must hold beyond the above. */
  readonly rule?: RuleName;
  /** Advice for fields that people expect here. */
  readonly hints?: Readonly<Record<string, string>>;
  /** Written again after a merge key, it starts afresh. Others keep the merged fields. */
  readonly resets?: boolean;
  /** Alertmanager crashes on a null in its place in a list. */
  readonly neverNull?: boolean;
  /** A template may stand for the whole map, and did until this release. */
  readonly templateBefore?: CortexMinor;
}

/** Free-form YAML whose texts are templates. */
export interface AnyShape extends Versioned {
  readonly kind: 'any';
  /** Earlier releases take only a scalar. */
  readonly nestedSince?: CortexMinor;
}

export type RuleName =
  | 'http'
  | 'oauth2'
  | 'route'
  | 'inhibition'
  | 'timeRange'
  | 'email'
  | 'incidentio'
  | 'slack'
  | 'sns'
  | 'victorops'
  | 'webex'
  | 'global';

export function scalar(format: Format): ScalarShape {
  return { kind: 'scalar', format };
}

export const text = scalar('text');
export const template = scalar('template');
export const boolean = scalar('boolean');
export const url = scalar('url');
export const secret: ScalarShape = { ...text, secret: true };
export const secretTemplate: ScalarShape = { ...template, secret: true };
export const secretUrl: ScalarShape = { ...scalar('secretUrl'), secret: true };
export const forbiddenFile = fileForbiddenSince(OLDEST_CORTEX);

export function fileForbiddenSince(forbiddenSince: CortexMinor | undefined): ScalarShape {
  return { ...text, file: { forbiddenSince } };
}

export function choice(...choices: string[]): ScalarShape {
  return { ...text, choices };
}

export function list(item: Shape): ListShape {
  return { kind: 'list', item };
}

export function dictionary(value: Shape, keys?: DictionaryShape['keys']): DictionaryShape {
  return { kind: 'dictionary', value, keys };
}

export type StructRules = Omit<StructShape, 'kind' | 'fields'>;

export function struct(fields: StructShape['fields'], rules: StructRules = {}): StructShape {
  return { kind: 'struct', fields, ...rules };
}

export function since(minor: CortexMinor, shape: Shape): Shape {
  return { ...shape, since: minor };
}

/** Fields of one shape, from their names separated by spaces. */
export function each(shape: Shape, names: string): Record<string, Shape> {
  return Object.fromEntries(names.split(' ').map((name) => [name, shape]));
}

export function fieldShape({ fields }: StructShape, name: string): Shape | undefined {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}
