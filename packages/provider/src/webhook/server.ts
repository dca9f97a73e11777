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
import { checker } from '../checks/checker.ts';

/** An object and its earlier version, each within the API server's own limit of 3 MiB. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

/** Reviews wait in memory for their turn. Past this, more are let through unchecked. */
const MAX_WAITING_BYTES = 32 * 1024 * 1024;

interface Reply {
  readonly code: number;
  readonly body: string;
}

const NO_REVIEW: Reply = { code: 400, body: 'expected an AdmissionReview\n' };

/** The API server takes it as a failure of the webhook, which it is set to ignore. */
const UNCHECKED: Reply = { code: 503, body: 'this was not checked\n' };

/** Serves admission reviews at /validate with the folder's tls.crt and tls.key. Returns the port. */
export function serveWebhook(
  address: BindAddress,
  folder: string,
  logger: Logger,
): Promise<number> {
  let waitingBytes = 0;
  const replyTo = async (request: IncomingMessage): Promise<Reply> => {
    const body = await readBody(request).catch(() => undefined);
    if (body === undefined) return NO_REVIEW;
    if (waitingBytes + body.length > MAX_WAITING_BYTES) return UNCHECKED;
    waitingBytes += body.length;
    const reply = await review(body, logger);
    waitingBytes -= body.length;
    return reply;
  };
  const server = createServer(readKeyPair(folder), (request, response) => {
    if (request.method !== 'POST' || request.url?.split('?')[0] !== '/validate') {
      response.writeHead(404).end();
      return;
    }
    void replyTo(request).then(({ code, body }) => {
      const type = code === 200 ? 'application/json' : 'text/plain';
      response.writeHead(code, { 'content-type': type }).end(body);
    });
  });
  reloadCertificates(server, logger, () => server.setSecureContext(readKeyPair(folder)));
  return listen(server, address);
}

async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new Error('too large');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Never rejects. */
async function review(body: string, logger: Logger): Promise<Reply> {
  try {
    const { response, failure } = (await checker.run('reviewBody', body, body.length)) ?? {};
    if (failure) logger.error(failure, 'Review failed');
    if (!response) return NO_REVIEW;
    const answer = { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response };
    return { code: 200, body: JSON.stringify(answer) };
  } catch (error) {
    logger.error({ error: messageOf(error) }, 'Review failed');
    return UNCHECKED;
  }
}
