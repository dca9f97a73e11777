import { eventually, startMailReceiver, startWebhookReceiver } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import type { Team } from './team.ts';
import type { World } from './world.ts';

/** Calls the tenant's Alertmanager. */
export const alertmanager = (team: Team, path: string, body?: object) =>
  team.cortex.call(`/alertmanager/api/v2/${path}`, body);

/** Waits until the tenant's Alertmanager has loaded this many notifications. */
export const loaded = (team: Team, count: number) =>
  eventually(async () => {
    const receivers = await (await alertmanager(team, 'receivers')).json();
    expect(receivers.filter(({ name }) => name.includes('notify-'))).toHaveLength(count);
  });

/**
 * A notification for each channel that this Cortex has, and the receivers on loopback that they
 * lead to. A delivery's path starts with the name of its notification.
 */
export async function everyChannel(world: World, team: Team, grouping: object) {
  const { url, deliveries } = await world.own(startWebhookReceiver());
  const { address, mails } = await world.own(startMailReceiver());
  const ref = (key: string) => ({ name: 'keys', key });
  await team.secret('keys', {
    slack: `${url}/slack`,
    connector: `${url}/connector`,
    workflow: `${url}/workflow`,
    key: 'the-key',
  });
  const hasWorkflows = Number(world.cortex.version.split('.')[1]) >= 20;
  const mail = { to: 'team@example.com', from: 'cortex@example.com', requireTls: false };
  const notifications = Object.entries({
    slack: { slack: { channel: '#shop', urlSecretRef: ref('slack') } },
    pagerduty: { pagerduty: { url: `${url}/pagerduty`, routingKeySecretRef: ref('key') } },
    opsgenie: { opsgenie: { url: `${url}/opsgenie`, apiKeySecretRef: ref('key') } },
    connector: { teams: { type: 'Connector', urlSecretRef: ref('connector') } },
    ...(hasWorkflows && { workflow: { teams: { urlSecretRef: ref('workflow') } } }),
    email: { email: { ...mail, smarthost: address } },
    webhook: { webhook: { url: `${url}/webhook` } },
  }).map(([name, channel]) => ({ name, ...grouping, ...channel }));
  return { notifications, deliveries, mails, hasWorkflows };
}
