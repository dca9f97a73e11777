import { dump, FAILSAFE_SCHEMA, load, mergeTag, nullCoreTag } from 'js-yaml';
import type { Reply } from '../../http/serve.ts';

export type StandInVersion = '1.21.1' | '1.19.0' | '1.17.1';

/** Thrown by a check, and answered with 400 and its message. */
export class Refusal extends Error {}

export function text(status: number, message: string): Reply {
  return { status, headers: { 'content-type': 'text/plain; charset=utf-8' }, body: `${message}\n` };
}

export function json(status: number, value: object): Reply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

export function yaml(value: object): Reply {
  const body = dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true });
  return { status: 200, headers: { 'content-type': 'application/yaml' }, body };
}

export const pageNotFound = text(404, '404 page not found');

const textSchema = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);

/** Reads YAML as Go does into string fields: a scalar keeps its spelling. */
export function readYaml(source: string): unknown {
  return load(source, { schema: textSchema });
}
