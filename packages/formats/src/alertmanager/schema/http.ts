import {
  boolean,
  choice,
  dictionary,
  each,
  fileForbiddenSince,
  forbiddenFile,
  list,
  type StructRules,
  scalar,
  secret,
  since,
  struct,
  text,
} from './shape.ts';

const secretRef = since(18, scalar('secretRef'));

export const tlsConfig = struct(
  {
    ...each(text, 'ca cert server_name'),
    key: secret,
    ...each(forbiddenFile, 'ca_file cert_file key_file'),
    ...each(secretRef, 'ca_ref cert_ref key_ref'),
    insecure_skip_verify: boolean,
    ...each(choice('TLS10', 'TLS11', 'TLS12', 'TLS13'), 'min_version max_version'),
  },
  {
    exclusive: ['ca', 'cert', 'key'].map((name) => [name, `${name}_ref`]),
    companions: {
      cert: ['key', 'key_ref'],
      cert_ref: ['key', 'key_ref'],
      key: ['cert', 'cert_ref'],
      key_ref: ['cert', 'cert_ref'],
    },
  },
);

const proxyFields = {
  proxy_url: scalar('proxyUrl'),
  no_proxy: text,
  proxy_from_environment: boolean,
  proxy_connect_header: dictionary(list(secret)),
};

const proxyRules = {
  exclusive: [
    ['proxy_from_environment', 'proxy_url'],
    ['proxy_from_environment', 'no_proxy'],
  ],
  companions: { proxy_connect_header: ['proxy_url', 'proxy_from_environment'] },
} satisfies StructRules;

const oauth2 = struct(
  {
    ...each(text, 'client_id token_url'),
    client_secret: secret,
    client_secret_file: forbiddenFile,
    client_secret_ref: secretRef,
    client_certificate_key: since(21, secret),
    client_certificate_key_file: since(21, forbiddenFile),
    client_certificate_key_ref: since(21, secretRef),
    ...each(since(21, text), 'client_certificate_key_id grant_type signature_algorithm'),
    ...each(since(21, text), 'iss audience'),
    claims: since(21, dictionary({ kind: 'any' })),
    scopes: list(text),
    endpoint_params: dictionary(text, 'headers'),
    tls_config: tlsConfig,
    ...proxyFields,
  },
  { ...proxyRules, needs: [['client_id'], ['token_url']], rule: 'oauth2' },
);

const basicAuth = struct(
  {
    username: text,
    username_file: fileForbiddenSince(21),
    password: secret,
    password_file: forbiddenFile,
    ...each(secretRef, 'username_ref password_ref'),
  },
  {
    exclusive: [
      ['username', 'username_file', 'username_ref'],
      ['password', 'password_ref'],
    ],
  },
);

const authorization = struct(
  { type: text, credentials: secret, credentials_file: forbiddenFile, credentials_ref: secretRef },
  { exclusive: [['credentials', 'credentials_ref']] },
);

const header = struct({
  values: list(text),
  secrets: list(secret),
  files: list(fileForbiddenSince(undefined)),
});

export const httpHeaders = { ...dictionary(header, 'headers'), resets: true };

export const httpConfig = struct(
  {
    basic_auth: basicAuth,
    authorization,
    oauth2,
    bearer_token: secret,
    bearer_token_file: forbiddenFile,
    tls_config: tlsConfig,
    ...each(boolean, 'follow_redirects enable_http2'),
    http_headers: since(18, httpHeaders),
    ...proxyFields,
  },
  {
    ...proxyRules,
    exclusive: [...proxyRules.exclusive, ['basic_auth', 'authorization', 'oauth2', 'bearer_token']],
    rule: 'http',
    resets: true,
    hints: { headers: 'use http_headers' },
  },
);
