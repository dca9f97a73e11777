import { randomUUID } from 'node:crypto';
import { CortexClient } from '@crossplane-cortex/cortex-client';
import { mergeDocument, renderPart } from '@crossplane-cortex/formats';
import { eventually } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { loadAll } from 'js-yaml';
import { cli, stream } from './support.ts';

export const NOWHERE = 'http://127.0.0.1:1';

/** The document that the provider would store for these XRs. Each Secret holds `secret`. */
export async function documentOf(xrs: object[], { composition, base, secret = NOWHERE } = {}) {
  const files = { 'xr.yaml': stream(...xrs, ...(composition ? [composition] : [])) };
  const { code, stdout, stderr } = await cli(['render', 'xr.yaml'], { files });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  const parts = loadAll(stdout)
    .filter((each) => each?.kind === 'AlertmanagerConfig')
    .map(({ metadata, spec: { forProvider } }) => {
      const values = new Map((forProvider.variables ?? []).map(({ name }) => [name, secret]));
      return renderPart(metadata.name, forProvider, values);
    });
  if (base) parts.push(renderPart('base', { alertmanagerConfig: JSON.stringify(base) }, new Map()));
  return mergeDocument({ cluster: 'test', parts });
}

/** A config whose receivers are those that its routes name. All but `null` have a webhook. */
export function plainDocument(route: object, more: object = {}, url = NOWHERE) {
  const namesIn = ({ receiver, routes = [] }) => [receiver ?? 'null', ...routes.flatMap(namesIn)];
  const receivers = [...new Set(namesIn(route))].map((name) =>
    name === 'null' ? { name } : { name, webhook_configs: [{ url: `${url}/${name}` }] },
  );
  const config = { route: { receiver: 'null', ...route }, receivers, ...more };
  return { config: JSON.stringify(config), templateFiles: {} };
}

export function newTenantId() {
  return `t${randomUUID().slice(0, 8)}`;
}

/** A tenant whose Alertmanager has loaded the document. */
export async function tenantWith({ url }, document, id = newTenantId()) {
  const client = new CortexClient({ endpoint: url, tenantId: id, env: {} });
  await client.setAlertmanagerConfig(document);
  await eventually(() => client.postAlerts([]));
  const fire = (labels) =>
    client.postAlerts([
      { labels, annotations: {}, startsAt: new Date(), endsAt: new Date(Date.now() + 600_000) },
    ]);
  return { id, client, fire, flags: ['--address', url, '--id', id] };
}

export const ALWAYS = { time_intervals: [{ name: 'always', time_intervals: [{}] }] };
