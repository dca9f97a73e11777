import { didYouMean } from '../../suggest.ts';
import { shortened } from '../cursor.ts';
import { outcomeOf } from './calls.ts';
import type { Outcome } from './go-functions.ts';
import { TYPES, type TypeInfo } from './types.ts';
import { infoOf, UNKNOWN, type Value } from './value.ts';

const HELM_OBJECTS = new Set(['Values', 'Release', 'Chart', 'Capabilities', 'Files', 'Template']);

/** What `.name args` gives on the receiver. `root` is `$`, where a missing field may be. */
export function fieldOutcome(
  receiver: Value,
  name: string,
  args: readonly Value[],
  root: Value,
): Outcome {
  const info = infoOf(receiver);
  if (!info || info.others?.has(name)) return UNKNOWN;
  // Go reads any field of nothing as nothing.
  if (info.kind === 'nil') return { type: 'nil' };
  const written = shortened(`.${name}`);
  const method = info.methods?.get(name);
  if (method) {
    const outcome = outcomeOf(written, method, args);
    const followsValue = receiver.followsValue && method.gives !== 'bool';
    return followsValue ? { ...outcome, followsValue } : outcome;
  }
  const type = info.fields?.get(name) ?? info.item;
  if (info.kind !== 'map' && !info.fields?.has(name)) {
    return {
      problem: `there is no field ${written} in ${info.name}${adviceFor(info, name, root)}`,
    };
  }
  if (args.length > 0) {
    const advice = 'put a function first, or | between them';
    return { problem: `${written} is not a function, so it takes no argument; ${advice}` };
  }
  // A notification has at least one alert.
  return receiver.entry?.(name) ?? { type, isNeverEmpty: type === 'alerts' };
}

function adviceFor(info: TypeInfo, name: string, root: Value): string {
  if (HELM_OBJECTS.has(name)) return "; that is Helm's, so render the chart first";
  if (info.item && TYPES[info.item].fields?.has(name)) {
    return `; each of its items has one, so use range${info.item === 'sample' ? ' or first' : ''}`;
  }
  if (infoOf(root)?.fields?.has(name)) return `; did you mean $.${name}?`;
  if (info.fields?.has('Alerts') && TYPES.alert.fields?.has(name)) {
    const common = info.fields.has(`Common${name}`) ? `use .Common${name}, or ` : '';
    return `; ${common}read it from each alert inside range .Alerts`;
  }
  if (info.kind === 'string') return '; to read a label with a dot in its name, use index';
  const names = [...(info.fields?.keys() ?? []), ...(info.methods?.keys() ?? [])].map(
    (each) => `.${each}`,
  );
  if (names.length === 0) return '; remove it';
  return didYouMean(`.${name}`, names) || `; it has ${names.slice(0, 8).join(', ')}`;
}
