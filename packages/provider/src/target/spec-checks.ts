import { ANNOTATIONS, applyFindingAnnotations, type TargetCondition } from '@crossplane-cortex/api';
import { describeFindings, type Finding, isError } from '@crossplane-cortex/formats';
import { conditionOf, ReconcileError } from '@crossplane-cortex/provider-runtime';
import type { TargetResource } from './resource.ts';

/**
 * Checks each version of a spec at most once, since that is the costly part of a reconcile. The
 * resource's annotations are applied at every call, because editing them makes no new version.
 */
export class SpecChecks<Resource extends TargetResource> {
  readonly #check: (spec: Resource['spec']) => Finding[];
  /** The informer hands out the same spec object for as long as the generation stays. */
  readonly #bySpec = new WeakMap<object, Finding[]>();

  constructor(check: (spec: Resource['spec']) => Finding[]) {
    this.#check = check;
  }

  findings({ metadata, spec }: Resource): Finding[] {
    const findings = this.#bySpec.get(spec) ?? this.#check(spec);
    this.#bySpec.set(spec, findings);
    return applyFindingAnnotations(metadata.annotations, findings);
  }

  /** Undefined if this process has not checked the spec. */
  knownFindings(resource: Resource): Finding[] | undefined {
    return this.#bySpec.has(resource.spec) ? this.findings(resource) : undefined;
  }
}

/** Whether the SpecValid in status can be trusted without a check, as after a restart. */
export function isSpecValidCurrent(resource: TargetResource): boolean {
  const { generation, annotations = {} } = resource.metadata;
  // Status does not say which annotations it was made under.
  const isAnnotated =
    ANNOTATIONS.skipValidation in annotations || ANNOTATIONS.ignore in annotations;
  return !isAnnotated && conditionOf(resource, 'SpecValid')?.observedGeneration === generation;
}

export function specValidCondition(findings: readonly Finding[]): TargetCondition {
  const type = 'SpecValid';
  const blocking = findings.filter(blocksWrite);
  if (blocking.length > 0) {
    return { type, status: 'False', reason: 'Invalid', message: describeFindings(blocking) };
  }
  return findings.length > 0
    ? { type, status: 'True', reason: 'ValidWithWarnings', message: describeFindings(findings) }
    : { type, status: 'True', reason: 'Valid' };
}

/** The error with which a write must fail, if any. */
export function invalidSpecError(findings: readonly Finding[]): ReconcileError | undefined {
  const blocking = findings.filter(blocksWrite);
  if (blocking.length === 0) return undefined;
  const message = `nothing was sent to Cortex: ${describeFindings(blocking)}`;
  return new ReconcileError(message, { retry: 'onChange' });
}

function blocksWrite(finding: Finding): boolean {
  return isError(finding) || Boolean(finding.protectsTenant);
}
