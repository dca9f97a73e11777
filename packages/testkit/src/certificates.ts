import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

/** A certificate and its private key, both in PEM. */
export interface Certificate {
  cert: string;
  key: string;
}

interface CertificateRequest {
  /** Ignored by the `crossplane` profile, where every subject is the same. */
  commonName: string;
  /** DNS names and IP addresses. A server certificate defaults to localhost and 127.0.0.1. */
  hosts?: string[];
  usage: 'server' | 'client';
  expired?: boolean;
}

export interface CertificateAuthority {
  cert: string;
  issue(request: CertificateRequest): Promise<Certificate>;
}

interface Profile {
  algorithm: webcrypto.RsaHashedKeyGenParams | (webcrypto.EcKeyGenParams & webcrypto.EcdsaParams);
  subject(commonName: string): x509.JsonName | string;
  serialNumber?: string;
  namesAuthorityKey: boolean;
}

const ordinaryProfile: Profile = {
  algorithm: { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
  subject: (commonName) => [{ CN: [commonName] }],
  namesAuthorityKey: true,
};

// OpenSSL takes such a leaf for self-signed, so Node's own verification refuses it.
const crossplaneProfile: Profile = {
  algorithm: {
    name: 'RSASSA-PKCS1-v1_5',
    modulusLength: 2048,
    publicExponent: new Uint8Array([1, 0, 1]),
    hash: 'SHA-256',
  },
  subject: () => 'C=Earth, ST=Earth, L=Earth, O=Crossplane, CN=Crossplane',
  serialNumber: (2022).toString(16).padStart(4, '0'),
  namesAuthorityKey: false,
};

const daysFromNow = (days: number): Date => new Date(Date.now() + days * 86_400_000);

/** A throw-away authority. The `crossplane` profile issues certificates shaped like Crossplane's. */
export async function createCertificateAuthority(
  options: { profile?: 'crossplane' } = {},
): Promise<CertificateAuthority> {
  const profile = options.profile === 'crossplane' ? crossplaneProfile : ordinaryProfile;
  const generateKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(profile.algorithm, true, ['sign', 'verify']);
  const shared = { serialNumber: profile.serialNumber, signingAlgorithm: profile.algorithm };

  const rootKeys = await generateKeys();
  const rootName = profile.subject(`Test authority ${webcrypto.randomUUID()}`);
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...shared,
    name: rootName,
    keys: rootKeys,
    notBefore: daysFromNow(-3),
    notAfter: daysFromNow(3650),
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(
        x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign,
        true,
      ),
      await x509.SubjectKeyIdentifierExtension.create(rootKeys.publicKey),
    ],
  });
  const authorityKey = profile.namesAuthorityKey
    ? [await x509.AuthorityKeyIdentifierExtension.create(rootKeys.publicKey)]
    : [];

  async function issue(request: CertificateRequest): Promise<Certificate> {
    const keys = await generateKeys();
    const leaf = await x509.X509CertificateGenerator.create({
      ...shared,
      subject: profile.subject(request.commonName),
      issuer: rootName,
      publicKey: keys.publicKey,
      signingKey: rootKeys.privateKey,
      notBefore: daysFromNow(-2),
      notAfter: daysFromNow(request.expired ? -1 : 365),
      extensions: [...leafExtensions(request), ...authorityKey],
    });
    const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
    return { cert: `${leaf.toString('pem')}\n`, key: key.toString() };
  }

  return { cert: `${root.toString('pem')}\n`, issue };
}

function leafExtensions({ usage, hosts }: CertificateRequest): x509.Extension[] {
  const isServer = usage === 'server';
  const names = (hosts ?? (isServer ? ['localhost', '127.0.0.1'] : [])).map(
    (value): x509.JsonGeneralName => ({ type: isIP(value) ? 'ip' : 'dns', value }),
  );
  return [
    new x509.BasicConstraintsExtension(false, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
    new x509.ExtendedKeyUsageExtension([
      isServer ? x509.ExtendedKeyUsage.serverAuth : x509.ExtendedKeyUsage.clientAuth,
    ]),
    ...(names.length > 0 ? [new x509.SubjectAlternativeNameExtension(names)] : []),
  ];
}
