export {
  type Certificate,
  type CertificateAuthority,
  createCertificateAuthority,
} from './certificates.ts';
export type { Cortex } from './cortex/profiles.ts';
export { hasRealCortex, startCortex } from './cortex/start.ts';
export { eventually } from './eventually.ts';
export { type ControlPlane, startControlPlane } from './kubernetes/control-plane.ts';
export { type Kube, KubeError } from './kubernetes/kube.ts';
export { type KubeObject, type ObjectRef, readManifests } from './kubernetes/manifests.ts';
export type { ProviderRequest } from './kubernetes/provider-identity.ts';
