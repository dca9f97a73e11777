import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { cli, findingsIn, folder, manifest, stream } from './support.ts';

function placeOf(word: string, text: string) {
  const lines = text.slice(0, text.indexOf(word)).split('\n');
  return { line: lines.length, column: [...lines.at(-1)].length + 1 };
}

test.each([
  'up +\n      nosuch(x)',
  '|  # note\n      up\n\n        + nosuch(x)',
  '>2-\n        up +\n      up\n      + nosuch(x)',
  `'up{a=''b''} +\n      nosuch(x)'`,
  '"up{a=\\"\\u00e9\\U0001F525\\x20🔥\\"}\\n\\t+ \\\n      \\ nosuch(x)"',
  '&shared !!str "nosuch(x)"',
])('a finding is placed exactly inside %j', async (scalar) => {
  const text = `groups:\n- name: g\n  rules:\n  - alert: A\n    expr: ${scalar}\n`;
  const place = placeOf('nosuch', text);
  expect(
    await findingsIn({ 'crlf.yml': text.replaceAll('\n', '\r\n'), 'lf.yml': text }),
  ).toMatchObject([place, place]);
});

test('a finding is placed exactly, however a YAML writer spells the text', async () => {
  const piece = fc.constantFrom(
    'word',
    ' ',
    '  ',
    '\n',
    '\n\n',
    '\t',
    '"',
    "'",
    '\\',
    'é',
    '🔥',
    ': ',
    ' #',
  );
  const style = fc.record({
    lineWidth: fc.constantFrom(-1, 30),
    forceQuotes: fc.boolean(),
    quoteStyle: fc.constantFrom('single', 'double'),
  });
  const cwd = folder();
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 30 }),
    style,
    async (pieces, options) => {
      const annotations = { a: `x${pieces.join('')}{{ nosuch }} y` };
      const stdin = dump({ name: 'g', rules: [{ alert: 'A', expr: 'up', annotations }] }, options);
      const { stdout } = await cli(['validate', '-o', 'json', '-'], { stdin, cwd });
      expect(JSON.parse(stdout).findings).toMatchObject([placeOf('nosuch', stdin)]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

const receiver = (text: string) => `route: {receiver: a}\nreceivers:\n- name: a\n  ${text}\n`;

test.each([
  'slack_configs:\n  - api_ulr: https://hooks.example/HUNTER2',
  'slack_configs:\n  - api_url: HUNTER2',
  'slack_configs:\n  - api_url_file: https://hooks.example/HUNTER2',
  'slack_configs:\n  - api_url: "https://hooks.example/HUNTER2',
  'slack_configs:\n  - api_url: https://x.example\n    chanel: x # was HUNTER2',
  'slack_configs:\n  - channel: x api_url: https://hooks.example/HUNTER2',
  'pagerduty_configs: [{routing_key: "a, name: HUNTER2", oops: 1}]',
  'pagerduty_configs: [{url: "open, routing_key: "a, name: HUNTER2"}]',
  'webhook_configs:\n  - url: |\n      HUNTER2',
  'webhook_configs:\n  - url:\n    - HUNTER2',
  'email_configs: [{to: a@example.com, headers: {X-Api: HUNTER2}, auth_password: HUNTER2, oops: 1}]',
])('no credential is shown from %j', async (text) => {
  const alertmanagerConfig = receiver(text);
  const resource = manifest('AlertmanagerConfig', 'a', {
    tenantConfigRef: { name: 't' },
    alertmanagerConfig,
  });
  for (const stdin of [alertmanagerConfig, stream(resource), JSON.stringify(resource)]) {
    const { code, stdout } = await cli(['validate', '-'], { stdin });
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('^') });
    expect(stdout).not.toContain('HUNTER2');
  }
});

test.each([
  'apiVersion: v1\nkind: Secret\nstringData:\n  name: HUNTER2: x\n',
  stream(manifest('TenantConfig', 't', { tenantId: 't', endpoint: 'https://u:HUNTER2@x.example' })),
  stream(manifest('TenantConfig', 't', { tenantId: 't', bearerTokenSecretRef: 'HUNTER2' })),
])('no credential is shown from the manifest %j', async (stdin) => {
  const { stdout } = await cli(['validate', '-'], { stdin });
  expect(stdout).toContain('***');
  expect(stdout).not.toContain('HUNTER2');
});

test('the caret keeps its place after a mask', async () => {
  const stdin = receiver('pagerduty_configs: [{routing_key: a-long-routing-key, oops: true}]');
  const [, line, caret] = (await cli(['validate', '-'], { stdin })).stdout.split('\n');
  expect(line.slice(caret.indexOf('^'))).toBe('oops: true}]');
});
