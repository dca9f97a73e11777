import { send } from '../../http/send.ts';
import type { HttpRequest, Reply } from '../../http/serve.ts';
import { remoteWrite, type Series } from '../series.ts';
import { type Prometheus, startPrometheus } from './prometheus.ts';
import { json } from './replies.ts';

export const QUERY_PATH =
  /^\/prometheus\/api\/v1\/(query|query_range|series|labels|label\/[^/]+\/values|metadata)$/;

/** No tenant has this ID. */
const WITHOUT_SERIES = '';

/**
 * Answers queries from a real Prometheus for each tenant that has series. The other tenants share
 * an empty one. Each starts when it is first needed.
 */
export class Querier {
  readonly #servers = new Map<string, Promise<Prometheus>>();
  /** By tenant and metric. Prometheus keeps metadata only of what it scrapes. */
  readonly #types = new Map<string, Map<string, string>>();

  async push(tenant: string, series: readonly Series[]): Promise<void> {
    const { url } = await this.#serverOf(tenant);
    await remoteWrite(`${url}/api/v1/write`, tenant, series);
    const types = this.#types.get(tenant) ?? new Map<string, string>();
    for (const { name, type } of series) if (type) types.set(name, type);
    this.#types.set(tenant, types);
  }

  async answer(tenant: string, { method, path, headers, body }: HttpRequest): Promise<Reply> {
    const { pathname, searchParams } = new URL(path, 'http://stand-in');
    if (pathname.endsWith('/metadata')) return this.#metadata(tenant, searchParams.get('metric'));
    const { url } = await this.#serverOf(this.#servers.has(tenant) ? tenant : WITHOUT_SERIES);
    const type = headers['content-type'];
    const response = await send(url, path.slice('/prometheus'.length), {
      method,
      headers: type ? { 'content-type': type } : {},
      body,
    });
    return { ...response, headers: { 'content-type': response.headers['content-type'] ?? '' } };
  }

  async stop(): Promise<void> {
    await Promise.allSettled([...this.#servers.values()].map(async (each) => (await each).stop()));
  }

  #metadata(tenant: string, metric: string | null): Reply {
    const entries = [...(this.#types.get(tenant) ?? [])]
      .filter(([name]) => !metric || name === metric)
      .map(([name, type]) => [name, [{ type, help: '', unit: '' }]]);
    return json(200, { status: 'success', data: Object.fromEntries(entries) });
  }

  #serverOf(tenant: string): Promise<Prometheus> {
    const server = this.#servers.get(tenant) ?? startPrometheus();
    this.#servers.set(tenant, server);
    return server;
  }
}
