/** Whatever holds one of these fails each time that it is written, on any version of Cortex. */
export const POISON = {
  drops: 'hostile-drops',
  fails: 'hostile-fails',
  isRefused: 'hostile_refused',
};

/** What can go wrong between the provider and Cortex. A request that hangs ends with `released`. */
export const FAULTS = [
  () => 'drop',
  (_request, _forward, released) => released.then(() => 'drop'),
  () => ({ status: 429, headers: { 'retry-after': '1' }, body: '' }),
  () => ({ status: 500, body: 'storage is down\n' }),
  () => ({ status: 200, headers: { 'content-type': 'text/html' }, body: '<html>Sign in</html>' }),
  // Cortex does as it is told, but the answer is lost or cut short.
  (_request, forward) => forward().then(() => 'drop'),
  (_request, forward) =>
    forward().then((answer) => ({ ...answer, cutAfter: answer.body.length >> 1 })),
];

/** The way from the provider to one tenant. */
export class Network {
  /** One of `FAULTS`, or undefined. */
  fault;
  #release: () => void;
  #released: Promise<void>;

  constructor(proxy) {
    this.releaseHungRequests();
    proxy.intercept((request, forward) => {
      if (request.body.includes(POISON.drops)) return 'drop';
      if (request.body.includes(POISON.fails)) return { status: 500, body: 'internal error\n' };
      if (request.body.includes(POISON.isRefused)) return { status: 400, body: 'not allowed\n' };
      return this.fault?.(request, forward, this.#released);
    });
  }

  releaseHungRequests() {
    this.#release?.();
    this.#released = new Promise((release) => {
      this.#release = release;
    });
  }
}
