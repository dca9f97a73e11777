import {
  ANNOTATIONS,
  alertmanagerConfigKind,
  apiVersionOf,
  type KindDefinition,
  ruleGroupKind,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import { compareText, type Labels, type RuleGroup } from '@crossplane-cortex/formats';
import type { Routing } from '../routing/config.ts';
import { childKey, childName, rulerNamespace } from './names.ts';
import { isReady, type Observed } from './observed.ts';
import type { Setting } from './request.ts';

export interface Child {
  readonly key: string;
  readonly resource: {
    readonly apiVersion: string;
    readonly kind: string;
    readonly metadata: {
      readonly name: string;
      readonly namespace: string;
      readonly annotations: object;
    };
    readonly spec: object;
  };
  readonly ready: boolean;
}

interface Contents {
  readonly groups: readonly RuleGroup[];
  readonly routing: (Routing & { readonly scope: Labels }) | undefined;
}

export function teamText({ team }: Setting): string {
  return `${team.label}=${team.value}`;
}

export function childrenOf(
  setting: Setting,
  { groups, routing }: Contents,
  observed: Observed,
): Child[] {
  const { xr, input } = setting;
  const annotations = {
    [ANNOTATIONS.sourceGeneration]: String(xr.metadata.generation ?? 0),
    [ANNOTATIONS.team]: teamText(setting),
    [ANNOTATIONS.skipValidation]: xr.metadata.annotations?.[ANNOTATIONS.skipValidation],
    [ANNOTATIONS.adopt]: xr.metadata.annotations?.[ANNOTATIONS.adopt],
  };
  const child = (kind: KindDefinition, label: string, identity: unknown[], spec: object): Child => {
    const key = childKey(label, [input.tenant.id, teamText(setting), ...identity]);
    const existing = observed.get(key);
    // Crossplane keeps the name of a child that exists, whatever we say.
    const metadata = {
      name: existing?.metadata.name ?? childName(xr, key),
      namespace: xr.metadata.namespace,
      annotations,
    };
    return {
      key,
      resource: { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata, spec },
      ready: isReady(existing),
    };
  };

  const { id: tenantId, providerConfigRef } = input.tenant;
  const tenantConfig = child(tenantConfigKind, 'tenant', [], {
    forProvider: { tenantId },
    providerConfigRef,
  });
  const tenantConfigRef = { name: tenantConfig.resource.metadata.name };
  const namespace = rulerNamespace(xr, setting.team);
  return [
    tenantConfig,
    ...groups
      .toSorted((left, right) => compareText(left.name, right.name))
      .map(({ name: groupName, query_offset: queryOffset, ...group }) =>
        child(ruleGroupKind, `rules-${groupName}`, [], {
          forProvider: { tenantConfigRef, namespace, groupName, queryOffset, ...group },
        }),
      ),
    ...(routing
      ? [
          child(alertmanagerConfigKind, 'routing', [routing.scope], {
            forProvider: { tenantConfigRef, ...routing },
          }),
        ]
      : []),
  ];
}
