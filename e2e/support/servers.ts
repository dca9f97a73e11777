import { afterAll } from '@jest/globals';

type Server = { stop(): unknown };

/** Stops what it was given when the tests of its file, or of its `describe`, end. */
export class Servers {
  readonly #servers: Server[] = [];

  constructor() {
    afterAll(async () => {
      await Promise.all(this.#servers.map((server) => server.stop()));
    });
  }

  async own<Owned extends Server>(starting: Owned | Promise<Owned>) {
    const server = await starting;
    this.#servers.push(server);
    return server;
  }
}
