import { type HttpRequest, serve } from './serve.ts';

export interface WebhookReceiver {
  url: string;
  /** In order of arrival. Each body is the text as sent. */
  deliveries: Pick<HttpRequest, 'path' | 'headers' | 'body'>[];
  stop(): Promise<void>;
}

/** Accepts and records every request, on any path. */
export async function startWebhookReceiver(): Promise<WebhookReceiver> {
  const deliveries: WebhookReceiver['deliveries'] = [];
  const { url, stop } = await serve(({ path, headers, body }) => {
    deliveries.push({ path, headers, body });
    // Alertmanager's Slack notifier takes any other text for a failure.
    return { status: 200, body: 'ok' };
  });
  return { url, deliveries, stop };
}
