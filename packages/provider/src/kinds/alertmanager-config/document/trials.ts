import type { Assembly, Part } from '@crossplane-cortex/formats';
import { findFailingParts } from './dry-run.ts';
import type { CortexFault, Fault } from './fault.ts';

/** Each method returns nothing where Cortex took the write, and throws where it is out of reach. */
export interface Store {
  /** Replaces the tenant's document. */
  send(assembly: Assembly): Promise<Fault | undefined>;
  /** Writes what Cortex already holds, which has these parts. */
  sendUnchanged(parts: readonly Part[]): Promise<Fault | 'Impossible' | undefined>;
  /** Whether Cortex fails on this document, where it should refuse it. Nothing is stored. */
  failsDryRun(assembly: Assembly): Promise<boolean>;
}

/** With nothing to compare with, this many failures are taken for an outage. */
const MOST_UNEXPLAINED_FAILURES = 16;

/**
 * Tries documents on Cortex, and tells a bad document from a bad moment. A dropped connection, a 5xx
 * and a timeout can be either, so after each the unchanged document is written. If that fails too,
 * and dry runs show no stored part to be the cause, there is an outage, and its error is thrown.
 */
export class Trials {
  /** What Cortex holds. */
  accepted: Assembly;
  readonly #store: Store;
  #hasLastWorked = false;
  #unexplainedFailures = 0;
  /** Undefined until it is known whether Cortex still takes what it holds. */
  #stored: { readonly fault: Fault | undefined } | undefined;

  constructor(start: Assembly, store: Store) {
    this.accepted = start;
    this.#store = store;
  }

  /** The stored parts on which Cortex is known to fail. */
  get failingParts(): readonly Part[] {
    const fault = this.#stored?.fault;
    return (fault?.type === 'Failed' && fault.failing) || [];
  }

  /** A `Failed` from here is no proof yet, since an outage may just have ended. */
  async attempt(assembly: Assembly): Promise<Fault | undefined> {
    const fault = await this.#send(assembly);
    if (fault?.type !== 'Failed' || this.failingParts.length > 0) return fault;
    await this.#sendUnchanged();
    if (!this.#hasLastWorked && ++this.#unexplainedFailures > MOST_UNEXPLAINED_FAILURES) {
      throw fault.error;
    }
    return fault;
  }

  /**
   * A `Failed` from here is the document's own: it failed twice running, between two writes that
   * worked. Once would not do, since one bad replica of two fails every other request.
   */
  async prove(assembly: Assembly): Promise<Fault | undefined> {
    if (!this.#hasLastWorked) await this.#sendUnchanged();
    const workedBefore = this.#hasLastWorked;
    let fault = await this.#send(assembly);
    if (fault?.type === 'Failed') fault = await this.#send(assembly);
    if (fault?.type !== 'Failed') return fault;
    await this.#sendUnchanged();
    if (workedBefore && this.#hasLastWorked) return fault;
    throw fault.error;
  }

  /** Why what Cortex holds can no longer be written, as after a limit was lowered. */
  async storedFault(): Promise<Fault | undefined> {
    if (!this.#stored) await this.#sendUnchanged();
    return this.#stored?.fault;
  }

  /** Adds the parts that cause a failure. Throws its error where none does. */
  async explain(fault: CortexFault, assembly: Assembly): Promise<CortexFault> {
    const fails = (trial: Assembly): Promise<boolean> => this.#store.failsDryRun(trial);
    const failing = await findFailingParts(assembly, this.failingParts, fails);
    if (failing.length === 0) throw fault.error;
    return { ...fault, failing };
  }

  async #send(assembly: Assembly): Promise<Fault | undefined> {
    const fault = await this.#store.send(assembly);
    this.#hasLastWorked = !fault;
    if (!fault) [this.accepted, this.#stored] = [assembly, { fault }];
    return fault;
  }

  async #sendUnchanged(): Promise<void> {
    const result = await this.#store.sendUnchanged(this.accepted.parts);
    let fault = result === 'Impossible' ? undefined : result;
    if (fault?.type === 'Failed') fault = await this.explain(fault, this.accepted);
    this.#hasLastWorked = result === undefined;
    this.#stored = { fault };
  }
}
