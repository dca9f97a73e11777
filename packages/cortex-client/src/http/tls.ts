import { createHash, createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP, type Socket } from 'node:net';
import {
  type ConnectionOptions,
  checkServerIdentity,
  createSecureContext,
  TLSSocket,
} from 'node:tls';
import { invalidOption, type OptionPath } from '../contract/errors.ts';
import type { ParsedOptions } from '../options/schema.ts';

export interface TlsPolicy {
  options: Pick<ConnectionOptions, 'secureContext' | 'rejectUnauthorized' | 'checkServerIdentity'>;
  /** The name to send in the handshake, which cannot be an address. */
  servername: string | undefined;
  /** Base64 digests. Empty means no pinning. */
  pins: readonly string[];
}

export function parseTls(tls: ParsedOptions['tls']): TlsPolicy {
  const { serverName } = tls;
  return {
    options: {
      secureContext: secureContext(tls),
      rejectUnauthorized: !tls.insecureSkipVerify,
      checkServerIdentity: (host, certificate) =>
        checkServerIdentity(serverName || host, certificate),
    },
    servername: serverName && isIP(serverName) === 0 ? serverName : undefined,
    pins: tls.pinnedPublicKeys.map(parsePin),
  };
}

/** Any server can append an authority's certificate to its chain, so only its own key is matched. */
export function matchesPin(socket: Socket, pins: readonly string[]): boolean {
  const certificate = socket instanceof TLSSocket ? socket.getPeerX509Certificate() : undefined;
  if (certificate === undefined) return false;
  const publicKey = certificate.publicKey.export({ type: 'spki', format: 'der' });
  return pins.includes(createHash('sha256').update(publicKey).digest('base64'));
}

function parsePin(pin: string, index: number): string {
  const digest = /^(?:sha256\/\/)?([A-Za-z\d+/]{43})=?$/.exec(pin.trim())?.[1];
  if (digest === undefined) {
    throw invalidOption(
      'tls.pinnedPublicKeys',
      'must be sha256// followed by the base64 SHA-256 digest of a public key',
      `tls.pinnedPublicKeys[${index}]`,
    );
  }
  return `${digest}=`;
}

function secureContext({
  ca,
  cert,
  key,
}: ParsedOptions['tls']): ConnectionOptions['secureContext'] {
  if ((cert === undefined) !== (key === undefined)) {
    throw invalidOption('tls', 'a client certificate needs both cert and key');
  }
  const material = {
    ca: ca === undefined ? undefined : readCertificates(ca, 'tls.ca'),
    cert: cert === undefined ? undefined : readCertificates(cert, 'tls.cert'),
    key: key === undefined ? undefined : readPrivateKey(key),
  };
  // OpenSSL accepts a key of another type than the certificate's, and then presents neither.
  if (material.cert && material.key) {
    if (!new X509Certificate(material.cert).checkPrivateKey(createPrivateKey(material.key))) {
      throw invalidOption('tls.key', 'does not belong to the first certificate in tls.cert');
    }
  }
  try {
    return createSecureContext(material);
  } catch {
    throw invalidOption('tls.cert', 'is too weak for TLS; issue one with a stronger key');
  }
}

/** Node skips what it cannot read in a bundle, so each certificate is parsed here. */
function readCertificates(pem: string, field: OptionPath): string {
  const blocks = pem
    .split(/(?=-----BEGIN )/)
    .filter((block) => /^-+BEGIN.*CERTIFICATE-/.test(block));
  if (blocks.length === 0) throw invalidOption(field, 'holds no PEM certificate');
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch {
    throw invalidOption(field, 'holds a PEM certificate that cannot be read');
  }
}

function readPrivateKey(pem: string): string {
  try {
    return createPrivateKey({ key: pem.trim(), passphrase: '' })
      .export({ type: 'pkcs8', format: 'pem' })
      .toString();
  } catch {
    throw invalidOption('tls.key', 'must be a PEM private key with no passphrase');
  }
}
