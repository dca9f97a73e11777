import { ANNOTATIONS, tenantConfigKind } from '@crossplane-cortex/api';
import { errorAt, type Finding } from '@crossplane-cortex/formats';
import { type Child, teamText } from './children.ts';
import { conditionOf, isLivingChild, isReady, type Observed } from './observed.ts';
import type { Setting } from './request.ts';

/** Those that we set. To apply any other would take it from whoever wrote it. */
const COMPOSED_ANNOTATIONS: readonly string[] = [
  ANNOTATIONS.sourceGeneration,
  ANNOTATIONS.team,
  ANNOTATIONS.skipValidation,
  ANNOTATIONS.adopt,
];

/** A slip in the Composition must not quietly move every team's alerts to where nobody listens. */
export function checkMove(setting: Setting, observed: Observed): Finding[] {
  if (setting.xr.metadata.annotations?.[ANNOTATIONS.allowMove] === 'true') return [];
  const living = [...observed.values()].filter(isLivingChild);
  const tenants = living
    .filter(({ kind }) => kind === tenantConfigKind.kind)
    .map(({ spec }) => spec?.forProvider.tenantId);
  const teams = living.map(({ metadata }) => metadata.annotations?.[ANNOTATIONS.team]);
  const moves = [
    { path: ['input', 'tenant', 'id'], now: setting.input.tenant.id, before: tenants },
    { path: ['input', 'team'], now: teamText(setting), before: teams },
  ];
  return moves.flatMap(({ path, now, before }) => {
    const other = before.find((value) => value !== undefined && value !== now);
    if (other === undefined) return [];
    const fix = `to move them, annotate this resource with ${ANNOTATIONS.allowMove}: "true"`;
    return [
      errorAt(path, `is now ${now}, but the rules and routes were made for ${other}; ${fix}`),
    ];
  });
}

/** Crossplane deletes before it applies. So what is dropped stays until its successor works. */
export function retainedChildren(
  { xr }: Setting,
  wanted: readonly Child[],
  observed: Observed,
): Child[] {
  if (!wanted.some((child) => isNew(child, observed))) return [];
  const keys = new Set(wanted.map(({ key }) => key));
  return [...observed].flatMap(([key, child]) => {
    const { apiVersion, kind, metadata, spec } = child;
    if (keys.has(key) || !isLivingChild(child) || !apiVersion || !kind || !metadata.name || !spec)
      return [];
    const ours = Object.entries(metadata.annotations ?? {}).filter(([name]) =>
      COMPOSED_ANNOTATIONS.includes(name),
    );
    const kept = {
      name: metadata.name,
      namespace: xr.metadata.namespace,
      annotations: Object.fromEntries(ours),
    };
    return [{ key, resource: { apiVersion, kind, metadata: kept, spec }, ready: isReady(child) }];
  });
}

/**
 * Ready=True means that Cortex holds some version of the child. Such a child may be failing to sync,
 * but it replaces nothing, so a removal must not wait for it.
 */
function isNew({ key }: Child, observed: Observed): boolean {
  return conditionOf(observed.get(key), 'Ready')?.status !== 'True';
}
