import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { delimiter, dirname, resolve } from 'node:path';
// The package's root would also load every generated API client, which we do not use.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { load } from 'js-yaml';
import { z } from 'zod';

export interface Credentials {
  readonly server: URL;
  readonly namespace: string;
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
  const token = await tokenFromFile(kubeconfig, config.getCurrentUser()?.name);
  const { ca, cert, key, servername, rejectUnauthorized = true } = options;
  return {
    server: new URL(cluster.server),
    namespace: config.getContextObject(config.getCurrentContext())?.namespace ?? 'default',
    headers: {
      ...z.record(z.string(), z.string()).parse(options.headers ?? {}),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    tls: { ca, cert, key, servername, rejectUnauthorized },
  };
}

const usersOfFile = z.object({
  users: z.array(
    z.object({ name: z.string(), user: z.object({ tokenFile: z.string().optional() }) }),
  ),
});

/** The library overlooks a kubeconfig's `tokenFile`, which is where a rotating token lives. */
async function tokenFromFile(
  kubeconfig: string | undefined,
  userName: string | undefined,
): Promise<string | undefined> {
  const paths = (kubeconfig ?? process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  for (const path of paths) {
    const users = usersOfFile.safeParse(load(await readFile(path, 'utf8'))).data?.users;
    const tokenFile = users?.find(({ name }) => name === userName)?.user.tokenFile;
    if (tokenFile) return (await readFile(resolve(dirname(path), tokenFile), 'utf8')).trim();
  }
  return undefined;
}
