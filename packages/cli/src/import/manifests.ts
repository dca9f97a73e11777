import {
  ANNOTATIONS,
  apiVersionOf,
  type KindDefinition,
  ruleGroupKind,
} from '@crossplane-cortex/api';
import type { Labels } from '@crossplane-cortex/formats';
import type { PlacedGroup } from './content.ts';
import { ruleGroupName } from './names.ts';

/** Where imported resources go. */
export interface Destination {
  readonly namespace?: string;
  readonly tenantConfig: string;
}

export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly annotations?: Labels;
  };
  readonly spec?: object;
  readonly stringData?: Labels;
}

/** Manifests to print, and the Secrets that they refer to, which are never printed. */
export interface Imported {
  readonly manifests: readonly Manifest[];
  readonly secrets: readonly Manifest[];
  readonly warnings: readonly string[];
}

export function manifestOf(
  kind: KindDefinition,
  name: string,
  { namespace }: Destination,
  spec: object,
): Manifest {
  return { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name, namespace }, spec };
}

/** None where there is nothing to hold. */
export function secretsOf(
  name: string,
  { namespace }: Destination,
  values: ReadonlyMap<string, string>,
): Manifest[] {
  if (values.size === 0) return [];
  const stringData = Object.fromEntries(values);
  return [{ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace }, stringData }];
}

export function ruleGroupManifest(
  { namespace, group, ignore }: PlacedGroup,
  to: Destination,
): Manifest {
  const rules = group.rules.map((rule) => ({
    alert: rule.alert || undefined,
    record: rule.record || undefined,
    expr: rule.expr,
    for: rule.for,
    keep_firing_for: rule.keep_firing_for,
    labels: unlessEmpty(rule.labels),
    annotations: unlessEmpty(rule.annotations),
  }));
  const name = ruleGroupName(to.tenantConfig, namespace, group.name);
  const manifest = manifestOf(ruleGroupKind, name, to, {
    forProvider: {
      tenantConfigRef: { name: to.tenantConfig },
      namespace,
      groupName: group.name,
      interval: group.interval,
      queryOffset: group.query_offset,
      limit: group.limit || undefined,
      labels: unlessEmpty(group.labels),
      rules,
    },
  });
  if (!ignore) return manifest;
  const annotations = { [ANNOTATIONS.ignore]: ignore };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

export function unlessEmpty(labels: Labels | undefined): Labels | undefined {
  return Object.keys(labels ?? {}).length > 0 ? labels : undefined;
}
