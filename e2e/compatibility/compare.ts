// Pure comparisons of a release's record with today's. Each returns one line for each break.
import { isDeepStrictEqual } from 'node:util';

const show = (value: unknown) => JSON.stringify(value) ?? 'absent';

/** Objects may gain keys and lists may gain items. An item of a list must stay exactly as it was. */
export function removals(released, today, path = ''): string[] {
  if (released === undefined) return [];
  if (today === undefined) return [`${path}: removed`];
  if (Array.isArray(released) && Array.isArray(today)) {
    return released
      .filter((item) => !today.some((other) => isDeepStrictEqual(item, other)))
      .map((item) => `${path}: lost ${show(item)}`);
  }
  if (released && today && typeof released === 'object' && typeof today === 'object') {
    return Object.keys(released).flatMap((key) =>
      removals(released[key], today[key], path ? `${path}.${key}` : key),
    );
  }
  return released === today ? [] : [`${path}: was ${show(released)}, is ${show(today)}`];
}

/** Compares the `spec` of CRDs or XRDs, by name. */
export function definitionBreaks(released, today): string[] {
  return Object.entries(released).flatMap(([name, { versions, ...rest }]) => [
    ...removals(rest, today[name], name),
    ...(today[name] ? versions : []).flatMap(({ schema, ...version }) => {
      const path = `${name}/${version.name}`;
      const current = today[name].versions.find((each) => each.name === version.name);
      // Storage may move to a later version, as long as this one is still served.
      const { storage: _storage, referenceable: _referenceable, ...kept } = version;
      return [
        ...removals(kept, current, path),
        ...(current
          ? narrowings(schema.openAPIV3Schema, current.schema.openAPIV3Schema, path)
          : []),
      ];
    }),
  ]);
}

const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems', 'maxProperties'];
/** Dropping one of these accepts more. */
const CONSTRAINTS = ['pattern', 'format', 'multipleOf', 'exclusiveMinimum', 'exclusiveMaximum'];

/** Finds where an OpenAPI schema may refuse, prune or read differently what it accepted before. */
export function narrowings(released, today, path = ''): string[] {
  if (today === undefined) return [`${path}: removed`];
  const keywords = new Set([...Object.keys(released), ...Object.keys(today)]);
  return [...keywords].flatMap((keyword) => {
    const [was, is] = [released[keyword], today[keyword]];
    const failUnless = (isFine: boolean) =>
      isFine ? [] : [`${path}: ${keyword} was ${show(was)}, is ${show(is)}`];

    if (keyword === 'description' || isDeepStrictEqual(was, is)) return [];
    if (keyword === 'properties') {
      // Where any field was kept, giving one a schema can refuse what users put there.
      if (released['x-kubernetes-preserve-unknown-fields'] && !was) return failUnless(false);
      return Object.keys(was ?? {}).flatMap((name) =>
        narrowings(was[name], is?.[name], `${path}.${name}`),
      );
    }
    if (['items', 'additionalProperties'].includes(keyword) && typeof was === 'object')
      return narrowings(was, is, `${path}[]`);
    if (keyword === 'required') return failUnless((is ?? []).every((name) => was?.includes(name)));
    if (keyword === 'enum') return failUnless(!is || was?.every((value) => is.includes(value)));
    if (LOWER_BOUNDS.includes(keyword)) return failUnless(is === undefined || is <= was);
    if (UPPER_BOUNDS.includes(keyword)) return failUnless(is === undefined || is >= was);
    if (keyword === 'pattern' && is && released.enum)
      return failUnless(released.enum.every((value) => new RegExp(is).test(value)));
    if (CONSTRAINTS.includes(keyword)) return failUnless(is === undefined);
    if (keyword === 'x-kubernetes-validations') {
      return (is ?? [])
        .filter(({ rule }) => !sparesReleasedObjects(rule, released, today))
        .map(({ rule }) => `${path}: new CEL rule ${rule}`);
    }
    return failUnless(false);
  });
}

/**
 * An object written for the release has none of the new fields. So a rule spares it if it is a
 * released rule, `!has(self.new) || …`, or `has(self.new) ? … : <a released rule>`.
 */
function sparesReleasedObjects(rule: string, released, today): boolean {
  const oldRules = (released['x-kubernetes-validations'] ?? []).map((each) => each.rule);
  const isNew = (field?: string) =>
    today.properties?.[field] !== undefined &&
    today.properties[field].default === undefined &&
    released.properties?.[field] === undefined;
  return (
    oldRules.includes(rule) ||
    isNew(/^!has\(self\.(\w+)\) \|\| [^?]*$/.exec(rule)?.[1]) ||
    (isNew(/^has\(self\.(\w+)\) \? /.exec(rule)?.[1]) &&
      oldRules.some((old) => rule.endsWith(` : ${old}`)))
  );
}
