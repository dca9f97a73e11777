import { expect } from '@jest/globals';
import { World } from './support/world.ts';

const world = new World();

world.scenario("a gateway's refusal shows no credential, in any form it was sent", async (team) => {
  const ref = (key: string) => ({ name: 'cortex', key });
  await team.secret('cortex', { token: 'canary-token ', key: 'Token canary-key' });
  await team.tenantConfig({
    bearerTokenSecretRef: ref('token'),
    secretHeaders: [{ name: 'X-Api-Key', secretKeyRef: ref('key') }],
  });
  team.proxy.intercept(({ method }) =>
    method === 'POST' ? { status: 400, body: 'canary-token, canary-key: read-only' } : undefined,
  );
  const refused = await team.failing(await team.alertmanagerConfig('base'), /read-only/);
  const shown = [refused, await team.events(), world.provider.output()];
  expect(JSON.stringify(shown)).not.toContain('canary');
});
