import { expect } from '@jest/globals';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';

/** A tenant in Cortex, over plain HTTP and with none of the product's code. Scalars stay text. */
export class CortexTenant {
  readonly #url: string;
  readonly #tenant: string;

  constructor(url: string, tenant: string) {
    this.#url = url;
    this.#tenant = tenant;
  }

  group(name: string, namespace = 'ns') {
    return this.#read(groupPath(namespace, name));
  }

  async groupNames() {
    const namespaces = Object.entries((await this.#read('/api/v1/rules')) ?? {});
    return namespaces
      .flatMap(([namespace, groups]) => groups.map(({ name }) => `${namespace} ${name}`))
      .sort();
  }

  setGroup(group: object, namespace = 'ns') {
    return this.#write('POST', `/api/v1/rules/${encodeURIComponent(namespace)}`, group);
  }

  deleteGroup(name: string, namespace = 'ns') {
    return this.#write('DELETE', groupPath(namespace, name));
  }

  async alertmanager() {
    const stored = await this.#read('/api/v1/alerts');
    // Cortex's filesystem store shows an empty config in the middle of a write.
    if (!stored?.alertmanager_config) return undefined;
    const text: string = stored.alertmanager_config;
    return {
      text,
      config: load(text, { schema: FAILSAFE_SCHEMA }),
      templates: stored.template_files,
    };
  }

  /** The URL of every webhook in the tenant's Alertmanager config. */
  async webhookUrls() {
    const receivers = (await this.alertmanager())?.config.receivers ?? [];
    return receivers
      .flatMap(({ webhook_configs = [] }) => webhook_configs.map(({ url }) => url))
      .sort();
  }

  setAlertmanager(config: string, templates = {}) {
    return this.#write('POST', '/api/v1/alerts', {
      alertmanager_config: config,
      template_files: templates,
    });
  }

  deleteAlertmanager() {
    return this.#write('DELETE', '/api/v1/alerts');
  }

  /** Calls one of Cortex's JSON APIs, and expects a 200. */
  async call(path: string, body?: object) {
    const response = await fetch(this.#url + path, {
      method: body ? 'POST' : 'GET',
      headers: { 'x-scope-orgid': this.#tenant, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    expect(response.status).toBe(200);
    return response;
  }

  async #read(path: string) {
    const response = await fetch(this.#url + path, { headers: { 'x-scope-orgid': this.#tenant } });
    const text = await response.text();
    if (response.status === 404) return undefined;
    expect(response.status).toBe(200);
    return load(text, { schema: FAILSAFE_SCHEMA });
  }

  async #write(method: string, path: string, body?: object) {
    const headers = { 'x-scope-orgid': this.#tenant };
    const response = await fetch(this.#url + path, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    expect({ ok: response.ok, answer: await response.text() }).toMatchObject({ ok: true });
  }
}

function groupPath(namespace: string, name: string) {
  return `/api/v1/rules/${encodeURIComponent(namespace)}/${encodeURIComponent(name)}`;
}
