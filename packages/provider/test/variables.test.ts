import { expect, test } from '@jest/globals';
import { renderResource } from '../src/kinds/alertmanager-config/render.ts';
import { countingSubscriber, resourceWith } from './support.ts';

const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each variable has `value`, or no Secret. Each receiver uses them all. */
function render({ variables = 1, receivers = 0, value = undefined }) {
  const url = times(variables, (index) => `$(V${index})`).join('');
  const users = times(receivers, (index) => `{name: r${index}, webhook_configs: [{url: ${url}}]}`);
  const forProvider = {
    alertmanagerConfig: `route: {receiver: a}\nreceivers: [${['{name: a}', ...users]}]`,
    isolateReceivers: true,
    variables: times(variables, (index) => ({
      name: `V${index}`,
      secretKeyRef: { name: 's', key: 'k' },
    })),
  };
  const secret = value && { data: new Map([['k', Buffer.from(value)]]), metadata: { uid: 'u' } };
  const secrets = { read: async () => secret ?? 'absent' };
  return renderResource(resourceWith({ spec: { forProvider } }), secrets, countingSubscriber());
}

test('a value loses only the line breaks at its end, however many it has inside', async () => {
  const value = `${'\n'.repeat(900_000)}x`;
  const { variableValues } = await render({ value: `${value}\r\n\n` });
  expect(variableValues[0] === value).toBe(true);
});

test('values that the config never uses count towards the limit', async () => {
  await expect(render({ variables: 256, value: 'x'.repeat(1_000_000) })).rejects.toThrow(
    /^spec\.forProvider\.variables\[2\].*limit-exceeded/,
  );
});

test('missing Secrets leave receivers behind only as far as status can list them', async () => {
  expect((await render({ variables: 2, receivers: 100 })).problems).toHaveLength(200);
  await expect(render({ variables: 20, receivers: 500 })).rejects.toThrow(
    /^spec\.forProvider\.variables\[\d+\]\.secretKeyRef: .*Secret/,
  );
});
