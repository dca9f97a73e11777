import { ruleGroupKind, ruleGroupOf } from '@crossplane-cortex/api';
import { CortexClient } from '@crossplane-cortex/cortex-client';
import { mergeDocument, renderPart } from '@crossplane-cortex/formats';
import { eventually } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import { loadAll } from 'js-yaml';
import { cli, composition, stream } from './support.ts';

export async function withTenant<T>(
  endpoint: string,
  tenantId: string,
  work: (client: CortexClient) => Promise<T>,
) {
  const client = new CortexClient({ endpoint, tenantId });
  return work(client).finally(() => client.close());
}

/** Puts into a tenant what the provider would for these XRs, and waits until the ruler has it. */
export async function apply(url: string, tenant: string, xrs: object[]) {
  const files = { 'xr.yaml': stream(...xrs), 'composition.yaml': stream(composition(tenant)) };
  const rendered = await cli(['render', 'xr.yaml', 'composition.yaml'], { files });
  expect(rendered).toMatchObject({ code: 0 });
  const children = loadAll(rendered.stdout);
  const groups = children.filter(({ kind }) => kind === 'RuleGroup');
  const parts = children
    .filter(({ kind }) => kind === 'AlertmanagerConfig')
    .map(({ metadata, spec }) => renderPart(`ns/${metadata.name}`, spec.forProvider, new Map()));
  await withTenant(url, tenant, async (client) => {
    if (parts.length > 0)
      await client.setAlertmanagerConfig(mergeDocument({ cluster: 'c', parts }));
    for (const { spec } of groups) {
      const group = ruleGroupOf(ruleGroupKind.spec.parse(spec));
      await client.setRuleGroup(spec.forProvider.namespace, group);
    }
    await eventually(async () => expect(await client.getRuleHealth()).toHaveLength(groups.length));
  });
}

/** `status` for XRs whose Composition puts them all in one tenant. */
export function statusOf(url: string, tenant: string, xrs: object[], ...flags: string[]) {
  const stdin = stream(composition(tenant), ...xrs);
  return cli(['status', `--address=${url}`, ...flags, '-'], { stdin });
}

export async function teamsOf(run: ReturnType<typeof cli>) {
  const { code, stdout } = await run;
  const { teams } = JSON.parse(stdout);
  return { code, teams, team: teams[0] };
}

export function availability(job: string) {
  return {
    name: 'availability',
    objective: 99,
    errors: `sum(rate(requests_total{job="${job}",code="500"}[$window]))`,
    total: `sum(rate(requests_total{job="${job}"}[$window]))`,
  };
}

export function expectOneScreen(text: string) {
  const lines = text.trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(40);
  expect(lines.filter((line) => [...line].length > 80)).toEqual([]);
}
