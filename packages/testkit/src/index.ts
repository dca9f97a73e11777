export {
  type Certificate,
  type CertificateAuthority,
  createCertificateAuthority,
} from './certificates.ts';
export type { Cortex } from './cortex/profiles.ts';
export { hasRealCortex, startCortex } from './cortex/start.ts';
export { eventually } from './eventually.ts';
