import { ANNOTATIONS, type TargetCondition } from '@crossplane-cortex/api';
import { describeFindings, type Finding } from '@crossplane-cortex/formats';
import { JobStopped } from '@crossplane-cortex/program/workers';
import { conditionOf, ReconcileError, type Subscriber } from '@crossplane-cortex/provider-runtime';
import { blocksWrite, type SpecToCheck } from '../checks/jobs.ts';
import type { TargetResource } from './resource.ts';

/** Gives a spec's findings as its annotations leave them. `bytes` is about the spec's size. */
export type SpecCheck<Spec> = (input: SpecToCheck<Spec>, bytes: number) => Promise<Finding[]>;

/** Checks each version of a spec once, since that is the costly part of a reconcile. */
export class SpecChecks<Resource extends TargetResource> {
  readonly #check: SpecCheck<Resource['spec']>;
  /** The informer hands out the same spec object for as long as the generation stays. */
  readonly #bySpec = new WeakMap<object, { under: string; findings: Finding[] }>();
  #lastLaterCheck: Promise<void> = Promise.resolve();

  constructor(check: SpecCheck<Resource['spec']>) {
    this.#check = check;
  }

  async findings(resource: Resource): Promise<Finding[]> {
    const known = this.knownFindings(resource);
    if (known) return known;
    const { spec } = resource;
    const annotations = findingAnnotations(resource);
    const bytes = JSON.stringify(spec).length;
    const findings = await this.#check({ spec, annotations }, bytes).catch(explainStop);
    this.#bySpec.set(spec, { under: JSON.stringify(annotations), findings });
    return findings;
  }

  /** Undefined if this process has not checked the spec under the annotations that it has now. */
  knownFindings(resource: Resource): Finding[] | undefined {
    const { under, findings } = this.#bySpec.get(resource.spec) ?? {};
    return under === JSON.stringify(findingAnnotations(resource)) ? findings : undefined;
  }

  /**
   * Checks a spec whose status already has a verdict, and wakes the resource if that has changed, as
   * with another release, flag or annotation. One such check runs at a time, so edits pass them.
   */
  checkLater(resource: Resource, subscriber: Subscriber): void {
    if (this.knownFindings(resource)) return;
    let isWanted = true;
    subscriber.retain(() => {
      isWanted = false;
    });
    const check = async (): Promise<void> => {
      if (!isWanted) return;
      const { reason, message } = specValidCondition(await this.findings(resource));
      const shown = conditionOf(resource, 'SpecValid');
      if (shown?.reason !== reason || shown.message !== message) subscriber.wake();
    };
    // If it fails, the verdict in status stands, and the next reconcile asks again.
    this.#lastLaterCheck = this.#lastLaterCheck.then(check).catch(() => {});
  }
}

function findingAnnotations({ metadata }: TargetResource): SpecToCheck<unknown>['annotations'] {
  const names = [ANNOTATIONS.skipValidation, ANNOTATIONS.ignore];
  return Object.fromEntries(names.map((name) => [name, metadata.annotations?.[name]]));
}

/** It is retried, since a starved pod may be the cause. */
function explainStop(error: unknown): never {
  if (!(error instanceof JobStopped)) throw error;
  const problem = `spec.forProvider: checking it ${error.message}; split it [limit-exceeded]`;
  throw new ReconcileError(`nothing was sent to Cortex: ${problem}`);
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
