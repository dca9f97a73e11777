import type { RequestOptions } from 'node:https';
// The package's root would also load every generated API client, which we do not use.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { z } from 'zod';

export interface Credentials {
  readonly server: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly tls: Pick<RequestOptions, 'ca' | 'cert' | 'key' | 'servername' | 'rejectUnauthorized'>;
}

/** From `kubeconfig` if given, else KUBECONFIG, ~/.kube/config or the pod's service account. */
export async function loadCredentials(kubeconfig?: string): Promise<Credentials> {
  const config = new KubeConfig();
  if (kubeconfig) config.loadFromFile(kubeconfig);
  else config.loadFromDefault();

  const cluster = config.getCurrentCluster();
  // The library's last resort is plain HTTP to localhost, which it then refuses to use.
  if (!cluster || (cluster.server.startsWith('http:') && !cluster.skipTLSVerify)) {
    throw new Error('found no Kubernetes cluster; set KUBECONFIG, or run in a pod');
  }
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const { ca, cert, key, servername, rejectUnauthorized = true } = options;
  return {
    server: new URL(cluster.server),
    headers: z.record(z.string(), z.string()).parse(options.headers ?? {}),
    tls: { ca, cert, key, servername, rejectUnauthorized },
  };
}
