import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { findFreePort, loopback } from '../../system/ports.ts';
import { requireTool } from '../../tools.ts';
import type { Flags } from '../real.ts';
import { Replica } from './replica.ts';

/** Each is both the prefix of Cortex's flags and a bucket. */
const buckets = ['ruler-storage', 'alertmanager-storage'] as const;
const region = 'us-east-1';
const credentials = { user: 'cortex', password: 'only-for-tests' };

/** MinIO, as an S3 store that calls nobody. */
export async function createStore(folder: string): Promise<Replica> {
  const port = await findFreePort();
  for (const bucket of buckets) mkdirSync(join(folder, 'buckets', bucket), { recursive: true });
  const options = [`--address=${loopback}:${port}`, '--certs-dir=certs', '--quiet'];
  return new Replica({
    name: 'MinIO',
    command: [requireTool('minio'), 'server', ...options, 'buckets'],
    cwd: folder,
    env: {
      HOME: folder,
      MINIO_ROOT_USER: credentials.user,
      MINIO_ROOT_PASSWORD: credentials.password,
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
      // The console would listen on every interface.
      MINIO_BROWSER: 'off',
    },
    port,
    readyPath: '/minio/health/cluster',
  });
}

/** Without static credentials, Cortex would ask a cloud's metadata service for some. */
export function storeFlags(bucket: (typeof buckets)[number], store: Replica): Flags {
  return {
    [`${bucket}.backend`]: 's3',
    [`${bucket}.s3.endpoint`]: new URL(store.url).host,
    [`${bucket}.s3.insecure`]: true,
    [`${bucket}.s3.region`]: region,
    [`${bucket}.s3.bucket-name`]: bucket,
    [`${bucket}.s3.access-key-id`]: credentials.user,
    [`${bucket}.s3.secret-access-key`]: credentials.password,
  };
}
