// `npm run record-verdicts` asks the Cortex in CORTEX_BIN about every input, and rewrites its version's file.
import { hasRealCortex, startCortex } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import { canonicalRuleGroup } from '../../src/index.ts';
import { INPUTS, type Input } from './inputs.ts';
import { type Verdict, writeVerdicts } from './recorded.ts';

/** Rules and configs go to different tenants, so that no alert can reach a receiver. */
function requestFor({ content }: Input) {
  if ('alertmanagerConfig' in content) {
    const { alertmanagerConfig: alertmanager_config, templateFiles: template_files } = content;
    return { tenant: 'configs', path: 'alerts', body: { alertmanager_config, template_files } };
  }
  // The checker judges a group as the provider would send it.
  const body = content.group
    ? canonicalRuleGroup(content.group)
    : { name: 'g', rules: [{ record: 'r', expr: content.expr }] };
  return { tenant: 'rules', path: 'rules/ns', body };
}

async function ask(url: string, input: Input): Promise<Verdict> {
  const { tenant, path, body } = requestFor(input);
  const headers = { 'x-scope-orgid': tenant };
  const response = await fetch(`${url}/api/v1/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  }).catch(() => undefined);
  if (!response) {
    // Some input makes Cortex's handler panic and drop the connection. A dead Cortex is no verdict.
    expect((await fetch(`${url}/ready`)).status).toBe(200);
    return 'refused';
  }
  const answer = await response.text();
  if (response.ok) return 'accepted';
  if (response.status === 400) return 'refused';
  throw new Error(`Cortex answered ${response.status} to ${input.name}: ${answer}`);
}

test("record Cortex's verdicts", async () => {
  if (!hasRealCortex) throw new Error('Set CORTEX_BIN to a Cortex binary.');
  const cortex = await startCortex({ profile: 'unhurried' });
  try {
    expect(cortex.version).toMatch(/^\d+\.\d+\.\d+/);
    const verdicts = [];
    for (const input of INPUTS) verdicts.push([input, await ask(cortex.url, input)]);
    writeVerdicts(cortex.version, verdicts);
  } finally {
    await cortex.stop();
  }
}, 600_000);
