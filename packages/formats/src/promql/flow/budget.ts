const BASE_STEPS = 500;
const STEPS_PER_CHARACTER = 20;

/** The query needs more work than its length allows. Nothing is then claimed about it. */
export class OutOfBudget extends Error {}

/** Joins multiply branches and labels. This keeps the work linear in the length of the query. */
export class Budget {
  #left: number;

  constructor(characters: number) {
    this.#left = BASE_STEPS + characters * STEPS_PER_CHARACTER;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OutOfBudget();
  }
}
