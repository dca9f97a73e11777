import {
  ANNOTATIONS,
  alertmanagerConfigKind,
  apiVersionOf,
  type KindDefinition,
  ruleGroupKind,
  tenantConfigKind,
} from '@crossplane-cortex/api';
import { type Finding, isError } from '@crossplane-cortex/formats';
import { childKey, childName, DECLARED_BY, declaredBy, rulerNamespace } from './names.ts';
import { expandNotifications } from './notifications.ts';
import { isReady, parseObserved } from './observed.ts';
import { parseRequest, type RawRequest, type Request } from './request.ts';
import { expandRuleGroups } from './rule-groups.ts';

export interface Child {
  readonly key: string;
  readonly resource: {
    readonly apiVersion: string;
    readonly kind: string;
    readonly metadata: {
      readonly name: string;
      readonly namespace: string;
      readonly annotations?: object;
    };
    readonly spec: object;
  };
  readonly ready: boolean;
}

export interface Expansion {
  /** Absent if there is any error. Crossplane deletes what is left out, so it is all or nothing. */
  readonly children?: readonly Child[];
  readonly findings: readonly Finding[];
}

/** Pure: the same request always gives the same children. */
export function expand(raw: RawRequest): Expansion {
  const findings: Finding[] = [];
  const request = parseRequest(raw, findings);
  if (!request) return { findings };
  const { xr, tenant, team, monitoring } = request;
  const groups = expandRuleGroups(request, findings);
  if (findings.some(isError)) return { findings };

  const child = childMaker(request, raw.observed ?? {});
  const tenantConfig = child(tenantConfigKind, childKey('tenant', [tenant.id]), {
    forProvider: { tenantId: tenant.id },
    providerConfigRef: tenant.providerConfigRef,
  });
  const tenantConfigRef = { name: tenantConfig.resource.metadata.name };

  const ruleGroups = groups.map(({ name, query_offset: queryOffset, ...group }) =>
    child(ruleGroupKind, childKey(`rules-${name}`, [tenant.id]), {
      forProvider: {
        tenantConfigRef,
        namespace: rulerNamespace(xr),
        groupName: name,
        queryOffset,
        ...group,
      },
    }),
  );
  const scope = { [team.label]: team.value, [DECLARED_BY]: declaredBy(xr) };
  const routing = monitoring.notifications?.length
    ? child(alertmanagerConfigKind, childKey('routing', [tenant.id, scope]), {
        forProvider: { tenantConfigRef, scope, ...expandNotifications(monitoring.notifications) },
      })
    : [];
  return { children: [tenantConfig, ...ruleGroups].concat(routing), findings };
}

function childMaker(
  { xr }: Request,
  observed: Readonly<Record<string, unknown>>,
): (kind: KindDefinition, key: string, spec: object) => Child {
  const { namespace, generation } = xr.metadata;
  const annotations = {
    [ANNOTATIONS.sourceGeneration]: generation?.toString(),
    [ANNOTATIONS.skipValidation]: xr.metadata.annotations?.[ANNOTATIONS.skipValidation],
  };
  return (kind, key, spec) => {
    const existing = parseObserved(observed[key]);
    // Crossplane keeps the name of a child that exists, whatever we say.
    const name = existing?.metadata.name ?? childName(xr, key);
    return {
      key,
      resource: {
        apiVersion: apiVersionOf(kind),
        kind: kind.kind,
        metadata: { name, namespace, annotations },
        spec,
      },
      ready: isReady(existing),
    };
  };
}
