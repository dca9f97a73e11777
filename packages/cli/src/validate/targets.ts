import {
  alertmanagerConfigKind,
  providerConfigKind,
  ruleGroupKind,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import { errorAt, scopeKey, warningAt } from '@crossplane-cortex/formats';
import { z } from 'zod';
import { Catalogue } from '../input/catalogue.ts';
import { describeResource, isKind, type Resource } from '../input/resources.ts';
import { describePlace } from '../report/lines.ts';
import { locate, type Remark } from '../report/remark.ts';

const textMap = z.record(z.string(), z.string());

/** Only what names the target, so that a fault elsewhere in the spec hides no clash. */
const claimant = z.object({
  managementPolicies: z.array(z.string()).default(['*']),
  forProvider: z.object({
    tenantConfigRef: z.object({ name: z.string() }).optional(),
    tenantConfigSelector: z.object({ matchLabels: textMap.optional() }).optional(),
    namespace: z.string().optional(),
    groupName: z.string().optional(),
    scope: textMap.optional(),
  }),
});
type Target = z.infer<typeof claimant>['forProvider'];

/** Finds resources that would claim the same thing in Cortex, of which only one would get it. */
export function checkTargets(resources: readonly Resource[]): Map<Resource, Remark> {
  const catalogue = new Catalogue(resources);
  const owners = new Map<string, Resource>();
  const clashes = new Map<Resource, Remark>();
  for (const resource of resources) {
    const target = targetOf(resource);
    if (!target) continue;
    const { namespace, groupName, scope } = target;
    const tenant = tenantKey(resource, target, catalogue);
    const key = JSON.stringify([resource.kind, tenant, namespace, groupName, scopeKey(scope)]);
    const owner = owners.get(key);
    if (owner) clashes.set(resource, clash(resource, owner, target));
    else owners.set(key, resource);
  }
  return clashes;
}

function targetOf(resource: Resource): Target | undefined {
  const isGroup = isKind(resource, ruleGroupKind);
  if (!isGroup && !isKind(resource, alertmanagerConfigKind)) return undefined;
  const spec = claimant.safeParse(resource.spec).data;
  const mayWrite = spec?.managementPolicies.some((each) =>
    /^(\*|Create|Update|Delete)$/.test(each),
  );
  return mayWrite && (!isGroup || spec?.forProvider.groupName) ? spec?.forProvider : undefined;
}

/** Equal only where the inputs show that two resources lead to one tenant. */
function tenantKey(resource: Resource, target: Target, catalogue: Catalogue): unknown {
  const [config, ...others] = catalogue.tenantConfigs(resource, target);
  const spec = others.length === 0 && tenantConfigKind.spec.safeParse(config?.spec).data;
  if (!config || !spec) {
    return [resource.metadata.namespace, target.tenantConfigRef ?? target.tenantConfigSelector];
  }
  const { forProvider, providerConfigRef: ref } = spec;
  const [provider] = catalogue.providerConfigs(config, ref);
  const endpoint =
    providerConfigKind.spec.safeParse(provider?.spec).data?.endpoint ?? forProvider.endpoint;
  const address =
    endpoint && URL.canParse(endpoint)
      ? new URL(endpoint).href.replace(/\/+$/, '')
      : [ref.name, ref.kind === providerConfigKind.kind && config.metadata.namespace];
  return { address, tenantId: forProvider.tenantId };
}

function clash(resource: Resource, owner: Resource, { groupName, scope }: Target): Remark {
  const name = ['metadata', 'name'];
  const place = describePlace(locate(owner.document, errorAt(name, '')));
  if (describeResource(resource) === describeResource(owner)) {
    const message = `is also defined at ${place}; applied together, the later replaces the earlier`;
    return locate(resource.document, warningAt(name, message));
  }
  const [field, target, fix] = groupName
    ? [['groupName'], 'this group', 'rename the group or remove one']
    : scope
      ? [['scope'], 'this scope', 'join the two']
      : [[], 'the base config', 'give one a scope'];
  const rival = `${describeResource(owner.composedBy ?? owner)} at ${place}`;
  if (resource.composedBy) {
    const [what, remedy] = groupName
      ? [`the group ${groupName}`, fix]
      : [`the scope {${scopeKey(scope)}}`, 'route these alerts in just one of them'];
    const message = `${rival} also has ${what} of the same tenant, and only one can own it; ${remedy}`;
    return locate(resource.document, errorAt(name, message));
  }
  const message = `${rival} has ${target} of the same tenant, and only one can own it; ${fix}`;
  return locate(resource.document, errorAt(['spec', 'forProvider', ...field], message));
}
