import { type Condition, conditionOf, type Subscriber } from '@crossplane-cortex/provider-runtime';
import type { RoutedCondition } from '../../../checks/routing.ts';
import type { RuleGroupResource } from '../resource.ts';
import { needsPatience } from './patience.ts';

const NOT_EVALUATED: RoutedCondition = {
  type: 'AlertsRouted',
  status: 'Unknown',
  reason: 'NotEvaluated',
  message: "Waiting for the tenant's Alertmanager config",
};

/** AlertsRouted for one version of one group. It wakes the resource only if status would change. */
export class Verdict {
  resource: RuleGroupResource;
  /** Bad news that has not lasted yet. */
  #held: { readonly condition: RoutedCondition; readonly since: number } | undefined;
  #reportable: RoutedCondition | undefined;
  /** What status says of this version, or is about to. */
  #shown: Condition | undefined;
  #wake: Subscriber['wake'] | undefined;

  constructor(resource: RuleGroupResource) {
    this.resource = withOwnCondition(resource);
  }

  get heldSince(): number | undefined {
    return this.#held?.since;
  }

  /** For each reconcile. Until it calls `peek`, it needs no waking. */
  begin(resource: RuleGroupResource): void {
    this.resource = withOwnCondition(resource);
    this.#wake = undefined;
  }

  /** What status should say. Undefined where what it says should stay, as after a restart. */
  peek({ wake }: Subscriber): RoutedCondition | undefined {
    const stored = conditionOf(this.resource, 'AlertsRouted');
    const isCurrent = stored?.observedGeneration === this.resource.metadata.generation;
    const condition = this.#reportable ?? (stored ? undefined : NOT_EVALUATED);
    this.#shown = condition ?? (isCurrent ? stored : undefined);
    this.#wake = wake;
    return condition;
  }

  set(condition: RoutedCondition, now: number): void {
    const before = this.#reportable ?? conditionOf(this.resource, 'AlertsRouted');
    this.#held = { condition, since: this.#held?.since ?? now };
    if (!needsPatience(before, condition)) this.release();
  }

  release(): void {
    if (!this.#held) return;
    const [next, shown] = [this.#held.condition, this.#shown];
    [this.#reportable, this.#held] = [next, undefined];
    if (next.reason !== shown?.reason || next.message !== shown.message) this.#wake?.();
  }
}

/** The reconcile goes on to write a new status, and the rest of this one must not be kept beside it. */
function withOwnCondition(resource: RuleGroupResource): RuleGroupResource {
  const { metadata, spec } = resource;
  const condition = conditionOf(resource, 'AlertsRouted');
  return { metadata, spec, status: condition && { conditions: [condition] } };
}
