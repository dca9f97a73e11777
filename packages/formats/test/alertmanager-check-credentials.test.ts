import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readConfig } from '../src/alertmanager/config.ts';
import {
  canonicalContent,
  extractCredentials,
  maskCredentials,
  renderPart,
  VARIABLE_NAME_PATTERN,
} from '../src/index.ts';
import { toInlineYaml, writeYaml } from '../src/yaml/write.ts';

const CONFIG = `# Paging for the shop
global:
  smtp_auth_password: &shared 'canary-1' # rotated yearly
  http_config: {proxy_url: "http://user:canary-2@proxy.example"}
route: {receiver: on-call}
receivers:
- name: on-call
  email_configs:
  - {to: a@example.com, auth_password: *shared, headers: {Authorization: canary-3}}
  pagerduty_configs:
  - <<: {routing_key: canary-4}
    routing_key: canary-1
    description: run $(date) or $$(date)
  victorops_configs: [{routing_key: visible}]
  slack_configs: [{api_ulr: "http://s.example/canary-5"}]
  webhook_configs:
  - url: http://hook.example/canary-6
    http_config:
      http_headers: {X-Api-Key: {values: [canary-7]}, X-Team: {values: [visible]}}
      tls_config:
        key: |
          canary-8
          more
        cert: visible
`;

function expectSameAfterRendering(original) {
  const { config, values } = extractCredentials(original);
  expect(canonicalContent(renderPart('a/b', { alertmanagerConfig: config }, values))).toBe(
    canonicalContent({ config: readConfig(original), templateFiles: {} }),
  );
  for (const name of values.keys()) expect(name).toMatch(VARIABLE_NAME_PATTERN);
}

test('moves each credential to a variable, and keeps the rest as written', () => {
  const { config, values } = extractCredentials(CONFIG);
  expect(config).not.toContain('canary');
  expect(config).toContain('&shared "$(SMTP_AUTH_PASSWORD)" # rotated yearly');
  expect(config).toContain('routing_key: $(SMTP_AUTH_PASSWORD)');
  expect(config.match(/visible/g)).toHaveLength(3);
  expect(values.get('ON_CALL_WEBHOOK_URL')).toBe('http://hook.example/canary-6');
  expect(values.get('ON_CALL_WEBHOOK_TLS_CONFIG_KEY')).toBe('canary-8\nmore');
  expect(values.size).toBe(8);
  expectSameAfterRendering(CONFIG);
});

test('drops a second document, whose credentials it cannot find', () => {
  expect(extractCredentials(`${CONFIG}---\nkey: canary`).config).not.toContain('canary');
});

test('keeps the meaning when a key and a credential share an anchor', () => {
  expectSameAfterRendering('global: {&k smtp_from: a, smtp_auth_password: *k}');
});

test('any names and values come back as they were', () => {
  const text = fc.string({
    unit: fc.constantFrom('$(A)', '$', '\n', ' ', '"', 'é', '1', 'a', '#'),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text, text), { maxLength: 4 }), (rows) => {
      const receivers = rows.map(([name, routing_key, description]) => ({
        name,
        pagerduty_configs: [{ routing_key, description }],
      }));
      expectSameAfterRendering(toInlineYaml({ receivers }));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('masks the same credentials', () => {
  const masked = writeYaml(maskCredentials(readConfig(CONFIG)));
  expect(masked).not.toContain('canary');
  expect(masked.match(/visible/g)).toHaveLength(3);
});
