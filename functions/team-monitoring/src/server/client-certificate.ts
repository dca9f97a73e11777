import { X509Certificate } from 'node:crypto';

const CLIENT_AUTH = '1.3.6.1.5.5.7.3.2';

export function parseAuthorities(pem: string): X509Certificate[] {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  if (blocks.length === 0) throw new Error('ca.crt holds no PEM certificate');
  return blocks.map((block) => new X509Certificate(block));
}

/**
 * Returns the reason to refuse a client, if there is one. This cannot be left to OpenSSL: Crossplane
 * gives its CA and every leaf the same subject, so OpenSSL takes a leaf for self-signed.
 */
export function checkClientCertificate(
  certificate: X509Certificate | undefined,
  authorities: readonly X509Certificate[],
  now: Date,
): string | undefined {
  if (!certificate) return 'it has no certificate';
  const isCurrent = ({ validFrom, validTo }: X509Certificate): boolean =>
    new Date(validFrom) <= now && now <= new Date(validTo);
  if (
    !authorities.some(
      (authority) => isCurrent(authority) && certificate.verify(authority.publicKey),
    )
  ) {
    return 'no current authority in ca.crt signed its certificate';
  }
  if (!isCurrent(certificate)) return 'its certificate has expired or is not valid yet';
  // Node's name for the extended key usages.
  if (!certificate.keyUsage?.includes(CLIENT_AUTH)) return 'its certificate is not for clients';
  return undefined;
}
