// One team's many faults must not keep the tenant's one writer from the other teams.
import { expect, test } from '@jest/globals';
import { documentOf, member, tenantWith } from './document-support.ts';
import { cortexError } from './support.ts';

const DROPPED = cortexError('Unreachable', { failure: 'Network' });

/** A bystander asks for a write as soon as Cortex has got the first. Counts the failed writes. */
function withBystander(names: string[], error = DROPPED) {
  const tenant = tenantWith('bystander', ...names);
  tenant.cortex.document = documentOf([member('bystander')]);
  const seen = { failures: 0 };
  tenant.cortex.fault = async ({ config }) => {
    if (tenant.cortex.writes === 1) tenant.ask(member('bystander', 'v2'));
    if (!config.includes('poison')) return;
    if (!tenant.cortex.document.config.includes('v2')) seen.failures++;
    throw error;
  };
  return { tenant, seen };
}

function withReceivers(count: number, onReceiversRefused = (_messages) => {}) {
  const receivers = Array.from(
    { length: count },
    (_, index) => `{name: r${index}, webhook_configs: [{url: poison}]}`,
  );
  const alertmanagerConfig = `route: {receiver: r0}\nreceivers: [${receivers}]`;
  return {
    ...member('a', 'v1', { alertmanagerConfig }),
    isolatesReceivers: true,
    onReceiversRefused,
  };
}

test('an edit need not wait until each of many failing fragments is proven', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `t${index}`);
  const { tenant, seen } = withBystander([...names, 'u']);
  await tenant.edit(...names.map((name) => member(name, 'poison')), member('u'));
  await tenant.update();
  expect(tenant.outcome('bystander')).toBe('Changed');
  expect(seen.failures).toBeLessThan(20);
  expect(names.map(tenant.outcome)).toEqual(names.map(() => expect.stringMatching(/set aside/)));
  expect(tenant.outcome('u')).toBe('Changed');
});

test('nor until each of many failing receivers is', async () => {
  const { tenant, seen } = withBystander(['a']);
  const refused = [];
  await tenant.edit(withReceivers(50, (messages) => refused.push(...messages.keys())));
  await tenant.update();
  expect([tenant.outcome('bystander'), refused]).toEqual(['Changed', ['r0']]);
  expect(seen.failures).toBeLessThan(20);
});

test('a part with hundreds of changed receivers is refused whole', async () => {
  const { tenant, seen } = withBystander(['a'], cortexError('Refused'));
  await tenant.edit(withReceivers(200));
  expect([tenant.outcome('a'), seen.failures]).toEqual([expect.stringMatching(/refused/), 1]);
});
