import {
  canStartProductionCortex,
  eventually,
  startProductionCortex,
} from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import { connect, document } from './support.ts';

(canStartProductionCortex() ? test : test.skip)(
  "silences are seen behind the Helm chart's gateway",
  async () => {
    const cortex = await startProductionCortex();
    try {
      const client = connect(cortex.url, { tenantId: 'team' });
      const silences = `${cortex.url}/api/prom/alertmanager/api/v2/silences`;
      const headers = { 'x-scope-orgid': 'team', 'content-type': 'application/json' };
      await client.setAlertmanagerConfig(document);
      await eventually(async () => expect((await fetch(silences, { headers })).status).toBe(200));
      expect(await client.hasSilences()).toBe(false);

      const body = JSON.stringify({
        matchers: [{ name: 'team', value: 'a', isRegex: false }],
        startsAt: new Date().toISOString(),
        endsAt: new Date(Date.now() + 3_600_000).toISOString(),
        createdBy: 'on-call',
        comment: 'a planned move',
      });
      await eventually(async () =>
        expect((await fetch(silences, { method: 'POST', headers, body })).status).toBe(200),
      );
      await eventually(async () => expect(await client.hasSilences()).toBe(true));
    } finally {
      await cortex.stop();
    }
  },
  180_000,
);
