import { checkManifest } from '@crossplane-cortex/api';
import { type CheckOptions, errorAt, type Finding } from '@crossplane-cortex/formats';
import type { LocatedFinding } from './input/located-finding.ts';
import type { Resource } from './input/resources.ts';
import { locate } from './report/locate.ts';

/** Kinds that no well-known project shares with us, so that a stray apiVersion is a slip. */
const DISTINCTIVE_KIND = /^(RuleGroup|TenantConfig|TeamMonitoring)$/;

/** Undefined for a kind that is not ours. */
export function checkResource(
  resource: Resource,
  options: CheckOptions,
): LocatedFinding[] | undefined {
  const findings = checkManifest(resource.manifest, options) ?? checkNearMiss(resource);
  if (!findings) return undefined;
  return [...resource.yamlFindings, ...findings].map((each) => locate(resource.document, each));
}

/** A manifest that is surely meant to be ours must not be skipped as another project's. */
function checkNearMiss({ apiVersion, kind }: Resource): Finding[] | undefined {
  if (kind === '') return [errorAt('missing-field', ['kind'], 'is required')];
  const isNearOurs =
    /cortex/.test(apiVersion) && !/^(fn|platform)\.cortexmetrics\.io\//.test(apiVersion);
  const isSlip = DISTINCTIVE_KIND.test(kind)
    ? /cortex|^$/.test(apiVersion)
    : kind === 'AlertmanagerConfig' && isNearOurs;
  if (!isSlip) return undefined;
  const group = kind === 'TeamMonitoring' ? 'platform' : 'config';
  return [
    errorAt('wrong-api-version', ['apiVersion'], `must be ${group}.cortexmetrics.io/v1alpha1`),
  ];
}
