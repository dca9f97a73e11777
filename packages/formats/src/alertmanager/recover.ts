import type { Labels } from '../rules/group.ts';
import { field, itemsOf, textOf, type YamlNode } from '../yaml/node.ts';
import { isInhibitionOf } from './fragment.ts';
import type { PartRecord } from './header.ts';
import { scopePrefix } from './scope.ts';

// A YAML round trip drops comments, and with them the header. But a fragment still proves itself:
// its route's matchers spell its scope, and its receiver's name starts with that scope's hash.

/** Only the header names owners. */
export const UNKNOWN_OWNER = 'unknown';

/** What the header said of each fragment in this config, in the order of their routes. */
export function recoverFragments(config: YamlNode): PartRecord[] {
  const routes = itemsOf(field(field(config, 'route'), 'routes'));
  const byPrefix = new Map(routes.flatMap(scopeOf).map((scope) => [scopePrefix(scope), scope]));
  const scopes = [...byPrefix.values()];
  const counts = countInhibitions(itemsOf(field(config, 'inhibit_rules')), scopes);
  return scopes.map((scope) => ({ owner: UNKNOWN_OWNER, scope, inhibitRules: counts.get(scope) }));
}

function scopeOf(route: YamlNode): Labels[] {
  const receiver = textOf(field(route, 'receiver')) ?? '';
  const labels = itemsOf(field(route, 'matchers')).map((item) => {
    const [, name = '', escaped = ''] = /^(\w+)="(.*)"$/s.exec(textOf(item) ?? '') ?? [];
    return [name, escaped.replace(/\\(.)/gs, (_, next: string) => (next === 'n' ? '\n' : next))];
  });
  const scope: Labels = Object.fromEntries(labels);
  return labels.length > 0 && receiver.startsWith(scopePrefix(scope)) ? [scope] : [];
}

/** Fragments' inhibitions come first, in the order of the fragments. The rest are the base's. */
function countInhibitions(
  rules: readonly YamlNode[],
  scopes: readonly Labels[],
): Map<Labels, number> {
  let at = 0;
  const walkTo = (rule: YamlNode, step: 1 | -1): Labels | undefined => {
    for (let scope = scopes[at]; scope; scope = scopes[at]) {
      if (isInhibitionOf(scope)(rule)) return scope;
      at += step;
    }
    return undefined;
  };
  // A rule of the scope {a, b} also looks like one of the scope {a}, which comes before it. So one
  // pass finds where the base's rules begin, and the way back gives each the last scope that fits.
  const firstOfBase = rules.findIndex((rule) => !walkTo(rule, 1));
  at = scopes.length - 1;
  const counts = new Map<Labels, number>();
  for (const rule of rules.slice(0, firstOfBase < 0 ? undefined : firstOfBase).reverse()) {
    const scope = walkTo(rule, -1);
    if (scope) counts.set(scope, (counts.get(scope) ?? 0) + 1);
  }
  return counts;
}
