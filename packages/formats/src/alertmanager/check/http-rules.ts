import { type Context, isSet, keyOf, type Value, valueAt } from './value.ts';

const JWT_GRANT = 'urn:ietf:params:oauth:grant-type:jwt-bearer';

const RESERVED_HEADERS = `
  accept-encoding authorization connection content-encoding content-length content-type host
  keep-alive proxy-authenticate proxy-authorization user-agent www-authenticate
  x-amz-content-sha256 x-amz-date x-amz-security-token x-prometheus-remote-read-version
  x-prometheus-remote-write-version x-prometheus-scrape-timeout-seconds`
  .trim()
  .split(/\s+/);

export function checkHttp(context: Context, http: Value): void {
  const { report } = context;
  checkNoProxy(context, http);
  const type = valueAt(http, 'authorization', 'type');
  if (type?.text?.trim().toLowerCase() === 'basic') {
    report.error(
      'invalid-value',
      type,
      'cannot be basic; use basic_auth in place of authorization',
    );
  }
  for (const [name, header] of valueAt(http, 'http_headers')?.fields ?? []) {
    if (!RESERVED_HEADERS.includes(name.toLowerCase())) continue;
    const fix = name.toLowerCase() === 'authorization' ? 'use authorization' : 'remove it';
    report.error('reserved-name', keyOf(header), `Alertmanager sets this header itself; ${fix}`);
  }
}

export function checkOauth2(context: Context, oauth2: Value): void {
  const { report } = context;
  checkNoProxy(context, oauth2);
  const grant = valueAt(oauth2, 'grant_type');
  if (grant && grant.text === undefined) return;
  const isJwt = grant?.text === JWT_GRANT;
  const credential = isJwt ? 'client_certificate_key' : 'client_secret';
  const reference = valueAt(oauth2, `${credential}_ref`);
  if (reference?.isSet && isSet(oauth2, credential)) {
    report.error(
      'invalid-combination',
      keyOf(reference),
      `cannot be used with ${credential}; remove one of them`,
    );
  }
  const algorithm = valueAt(oauth2, 'signature_algorithm');
  if (isJwt && algorithm?.text && !/^RS(256|384|512)$/.test(algorithm.text)) {
    report.error('invalid-value', algorithm, 'must be one of RS256, RS384, RS512');
  }
}

/** Here even an empty proxy_url will do. */
function checkNoProxy({ report }: Context, config: Value): void {
  const noProxy = valueAt(config, 'no_proxy');
  if (noProxy?.isSet && !valueAt(config, 'proxy_url')) {
    report.error('invalid-combination', keyOf(noProxy), 'needs proxy_url beside it');
  }
}
