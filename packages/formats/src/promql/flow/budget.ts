const BASE_STEPS = 500;
/** Published rules take less than one. */
const STEPS_PER_CHARACTER = 3;
/** Each step may leave a label in memory until the query is done. */
const MAX_STEPS = 100_000;

/** The query needs more work than its length allows. Nothing is then claimed about it. */
export class OutOfBudget extends Error {}

/** Joins multiply branches and labels. This keeps the work linear in the length of the query. */
export class Budget {
  #left: number;

  constructor(characters: number) {
    this.#left = Math.min(BASE_STEPS + characters * STEPS_PER_CHARACTER, MAX_STEPS);
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OutOfBudget();
  }
}
