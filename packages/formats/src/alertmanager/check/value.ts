import type { YamlNode } from '../../yaml/node.ts';
import type { YamlDocument } from '../../yaml/read.ts';
import type { Resolved } from '../../yaml/resolve.ts';
import type { AlertmanagerSource } from '../config.ts';
import type { Shape } from '../schema/shape.ts';
import type { Place, Report } from './report.ts';

export interface Context {
  readonly source: AlertmanagerSource;
  readonly document: YamlDocument;
  readonly report: Report;
  readonly variables: ReadonlySet<string>;
  /** Cortex gets the text as it is, so nobody lists the template files for the user. */
  readonly isRaw: boolean;
}

/** A node as Go would have decoded it, with merge keys applied. */
export interface Value extends Place {
  readonly node: YamlNode;
  readonly shape: Shape;
  /** Of the key that leads here, or of the value if it is in a list. */
  readonly keyOffset: number;
  readonly isNull: boolean;
  /** Other than Go's zero value. What is unknown or was refused counts as set. */
  readonly isSet: boolean;
  /** Empty for null. Undefined for what is no scalar or holds a variable. */
  readonly text?: string;
  readonly items: readonly Value[];
  readonly fields: ReadonlyMap<string, Value>;
  /** The fields that unknown keys probably stand for. */
  readonly misspelt?: ReadonlySet<string>;
}

/** A scalar whose value is known. */
export interface Scalar extends Value {
  readonly text: string;
  readonly resolved: Resolved;
}

/** The value at the end of some field names, unless it is absent or null. */
export function valueAt(value: Value | undefined, ...names: string[]): Value | undefined {
  const found = names.reduce((parent, name) => parent?.fields.get(name), value);
  return found?.isNull ? undefined : found;
}

export function isSet(value: Value | undefined, ...names: string[]): boolean {
  return valueAt(value, ...names)?.isSet ?? false;
}

export function itemsAt(value: Value | undefined, ...names: string[]): readonly Value[] {
  return valueAt(value, ...names)?.items ?? [];
}

export function keyOf({ path, keyOffset }: Value): Place {
  return { path, offset: keyOffset, target: 'key' };
}

/** The value and everything below it, parents first. */
export function valuesIn(value: Value, all: Value[] = []): Value[] {
  all.push(value);
  for (const item of value.items) valuesIn(item, all);
  for (const field of value.fields.values()) valuesIn(field, all);
  return all;
}

/** Whether no message may repeat any of the value. */
export function isSensitive({ shape, path, text = '' }: Value): boolean {
  if (shape.kind === 'scalar' && shape.secret) return true;
  const key = String(path.findLast((step) => typeof step === 'string'));
  return (
    /url|link|href|src|key|token|secret|passw|auth|cookie/i.test(key) ||
    path.includes('http_config') ||
    /^\s*[a-z]+:\/\//i.test(text)
  );
}
