import { expectOk } from '../../http/send.ts';
import { loopback, retryOnPortClash } from '../../system/ports.ts';
import { type Daemon, startDaemon } from '../../system/processes.ts';

interface ReplicaSpec {
  name: string;
  command: [string, ...string[]];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  port: number;
  readyPath: string;
}

/** A server that can crash, and come back with the same address and disk. */
export class Replica {
  readonly url: string;
  readonly #spec: ReplicaSpec;
  #daemon: Daemon | undefined;

  constructor(spec: ReplicaSpec) {
    this.#spec = spec;
    this.url = `http://${loopback}:${spec.port}`;
  }

  get isRunning(): boolean {
    return this.#daemon !== undefined;
  }

  /** Resolves once it is ready. Does nothing if it runs already. */
  async start(): Promise<void> {
    if (this.isRunning) return;
    const { name, command, cwd, env, readyPath } = this.#spec;
    await retryOnPortClash(async () => {
      const daemon = startDaemon(name, command, { cwd, env });
      this.#daemon = daemon;
      await daemon.waitUntil(() => expectOk(this.url, readyPath));
    });
  }

  /** Gives it no time to leave its ring or to finish a request. */
  async kill(): Promise<void> {
    const daemon = this.#daemon;
    this.#daemon = undefined;
    await daemon?.stop('SIGKILL');
  }
}
