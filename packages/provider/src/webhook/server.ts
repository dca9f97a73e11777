import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import {
  type BindAddress,
  type Logger,
  listen,
  readKeyPair,
  reloadCertificates,
} from '@crossplane-cortex/program';
import { messageOf } from '@crossplane-cortex/provider-runtime';
import { z } from 'zod';
import {
  type AdmissionRequest,
  type AdmissionResponse,
  admissionRequest,
  review,
} from './review.ts';

/** An object and its earlier version, each within the API server's own limit of 3 MiB. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

/** Serves admission reviews at /validate with the folder's tls.crt and tls.key. Returns the port. */
export function serveWebhook(
  address: BindAddress,
  folder: string,
  logger: Logger,
): Promise<number> {
  const server = createServer(readKeyPair(folder), (request, response) => {
    if (request.method !== 'POST' || request.url?.split('?')[0] !== '/validate') {
      response.writeHead(404).end();
      return;
    }
    readReview(request).then(
      (asked) => {
        const answer = { uid: asked.uid, ...reviewOrAllow(asked, logger) };
        const body = {
          apiVersion: 'admission.k8s.io/v1',
          kind: 'AdmissionReview',
          response: answer,
        };
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
      },
      () => response.writeHead(400).end('expected an AdmissionReview\n'),
    );
  });
  reloadCertificates(server, logger, () => server.setSecureContext(readKeyPair(folder)));
  return listen(server, address);
}

async function readReview(request: IncomingMessage): Promise<AdmissionRequest> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new Error('too large');
    chunks.push(chunk);
  }
  return z.object({ request: admissionRequest }).parse(JSON.parse(Buffer.concat(chunks).toString()))
    .request;
}

/** Fails open: the provider checks again before it writes, and Cortex has the last word. */
function reviewOrAllow(request: AdmissionRequest, logger: Logger): AdmissionResponse {
  try {
    return review(request);
  } catch (error) {
    logger.error(
      { kind: request.kind.kind, name: request.name, error: messageOf(error) },
      'Review failed',
    );
    return { allowed: true, warnings: ['this was not checked, because the check itself failed'] };
  }
}
