/** The variables that an action can refer to. Each define and block starts with a new one. */
export class Scope<Content> {
  readonly #visible: Map<string, Content>;
  readonly #hidden: [name: string, content: Content | undefined][] = [];

  constructor(variables: Iterable<readonly [string, Content]>) {
    this.#visible = new Map(variables);
  }

  get variables(): ReadonlyMap<string, Content> {
    return this.#visible;
  }

  declare(name: string, content: Content): void {
    this.#hidden.push([name, this.#visible.get(name)]);
    this.#visible.set(name, content);
  }

  /** Variables that `read` declares end with it. */
  enclose<Result>(read: () => Result): Result {
    const before = this.#hidden.length;
    const result = read();
    for (const [name, content] of this.#hidden.splice(before).reverse()) {
      if (content === undefined) this.#visible.delete(name);
      else this.#visible.set(name, content);
    }
    return result;
  }
}
