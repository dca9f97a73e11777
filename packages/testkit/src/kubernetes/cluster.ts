// The three processes of a control plane without nodes.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { join } from 'node:path';
import { createCertificateAuthority } from '../certificates.ts';
import { expectOk, type HttpResponse, type SendOptions, send } from '../http/send.ts';
import { createTemporaryFolder } from '../system/cleanup.ts';
import { findFreePort, loopback } from '../system/ports.ts';
import { type Daemon, startDaemon } from '../system/processes.ts';
import type { Binaries } from './binaries.ts';
import { apiServerFlags, controllerManagerFlags, etcdFlags } from './flags.ts';
import { auditPolicy } from './provider-identity.ts';

const killed = 128 + 9;

export class Cluster {
  readonly #folder = createTemporaryFolder('kubernetes');
  readonly #adminToken = randomUUID();
  readonly #binaries: Binaries;
  #ports = { etcd: 0, etcdPeer: 0, apiServer: 0 };
  #ca = '';
  #agent: Agent | undefined;
  #etcd: Daemon | undefined;
  #apiServer: Daemon | undefined;
  #controllerManager: Daemon | undefined;
  #stopped = false;

  private constructor(binaries: Binaries) {
    this.#binaries = binaries;
  }

  static async start(binaries: Binaries): Promise<Cluster> {
    const cluster = new Cluster(binaries);
    try {
      await cluster.#prepare();
      await cluster.#startEtcd();
      await cluster.restartApiServer();
    } catch (error) {
      await cluster.stop();
      throw error;
    }
    return cluster;
  }

  get port(): number {
    return this.#ports.apiServer;
  }

  get ca(): string {
    return this.#ca;
  }

  path(name: string): string {
    return join(this.#folder.path, name);
  }

  /** Sends a request to the API server, as the administrator unless the headers say otherwise. */
  send(path: string, options: SendOptions = {}): Promise<HttpResponse> {
    return send(this.#origin(), path, this.#asAdmin(options));
  }

  writeKubeconfig(name: string, token: string, namespace: string): string {
    const ca = Buffer.from(this.#ca).toString('base64');
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'local',
      clusters: [
        { name: 'local', cluster: { server: this.#origin(), 'certificate-authority-data': ca } },
      ],
      users: [{ name: 'local', user: { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'local', namespace } }],
    };
    writeFileSync(this.path(name), JSON.stringify(config, null, 2), { mode: 0o600 });
    return this.path(name);
  }

  /** Kills the API server if it runs, and starts it on the same port with the same data. */
  async restartApiServer(): Promise<void> {
    await this.#stopControllerManager();
    await this.#apiServer?.stop('SIGKILL');
    this.#agent?.destroy();
    this.#agent = new Agent({ ca: this.#ca, keepAlive: true, maxSockets: 32 });
    const flags = apiServerFlags(this.#ports);
    this.#apiServer = this.#launch('kube-apiserver', this.#binaries.apiServer, flags);
    await this.#apiServer.waitUntil(() => expectOk(this.#origin(), '/readyz', this.#asAdmin({})));
    await this.restartControllerManager();
  }

  /** Does not wait for the controllers: whatever they owe, they catch up with. */
  async restartControllerManager(): Promise<void> {
    const binary = this.#binaries.controllerManager;
    if (!binary) return;
    while (this.#controllerManager) await this.#stopControllerManager();
    // Concurrent callers all get here, and one process serves them.
    this.#controllerManager ??= this.#launch(
      'kube-controller-manager',
      binary,
      controllerManagerFlags,
    );
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    try {
      await this.#stopControllerManager();
    } finally {
      await Promise.all([this.#apiServer?.stop('SIGKILL'), this.#etcd?.stop('SIGKILL')]);
      this.#agent?.destroy();
      this.#folder.remove();
    }
  }

  async #prepare(): Promise<void> {
    this.#ports = {
      etcd: await findFreePort(),
      etcdPeer: await findFreePort(),
      apiServer: await findFreePort(),
    };
    const authority = await createCertificateAuthority();
    const serving = await authority.issue({ commonName: 'kube-apiserver', usage: 'server' });
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const files = {
      'tls.crt': serving.cert,
      'tls.key': serving.key,
      'service-accounts.key': privateKey.export({ type: 'sec1', format: 'pem' }),
      'tokens.csv': `${this.#adminToken},admin,admin,system:masters\n`,
      'audit-policy.json': JSON.stringify(auditPolicy),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(this.path(name), content);
    this.#ca = authority.cert;
    this.writeKubeconfig('kubeconfig', this.#adminToken, 'default');
  }

  async #startEtcd(): Promise<void> {
    this.#etcd = this.#launch('etcd', this.#binaries.etcd, etcdFlags(this.#ports));
    await this.#etcd.waitUntil(() => expectOk(`http://${loopback}:${this.#ports.etcd}`, '/health'));
  }

  async #stopControllerManager(): Promise<void> {
    const daemon = this.#controllerManager;
    this.#controllerManager = undefined;
    if (daemon && (await daemon.stop('SIGKILL')) !== killed) {
      throw new Error(`kube-controller-manager had exited by itself:\n${daemon.output()}`);
    }
  }

  #launch(name: string, binary: string, flags: string[]): Daemon {
    if (this.#stopped) throw new Error('The control plane has been stopped');
    // etcd 3.4 refuses to start on Arm without this.
    const env = process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {};
    return startDaemon(name, [binary, ...flags], { cwd: this.#folder.path, env });
  }

  #origin(): string {
    return `https://${loopback}:${this.#ports.apiServer}`;
  }

  #asAdmin(options: SendOptions): SendOptions {
    const headers = { authorization: `Bearer ${this.#adminToken}`, ...options.headers };
    return { ...options, headers, agent: this.#agent };
  }
}
