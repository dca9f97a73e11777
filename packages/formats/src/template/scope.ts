/** What an action can refer to. Each define and block starts with a new one. */
export class Scope {
  /** Whether `.` is known to be the data that the whole text is run with. */
  dotIsData: boolean;
  /** The same for `$`. */
  dollarIsData: boolean;
  inRange = false;
  readonly #visible: Set<string>;
  readonly #declared: string[] = [];

  constructor(variables: readonly string[], runsWithData: boolean) {
    this.#visible = new Set(variables).add('$');
    this.dotIsData = runsWithData;
    this.dollarIsData = runsWithData;
  }

  get variables(): ReadonlySet<string> {
    return this.#visible;
  }

  declare(name: string): void {
    if (name === '$') this.dollarIsData = false;
    if (this.#visible.has(name)) return;
    this.#visible.add(name);
    this.#declared.push(name);
  }

  /** Variables that `read` declares end with it. */
  enclose(read: () => void): void {
    const before = this.#declared.length;
    read();
    for (const name of this.#declared.splice(before)) this.#visible.delete(name);
  }
}
