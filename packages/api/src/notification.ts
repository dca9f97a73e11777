import { z } from 'zod';
import { celRules } from './definition.ts';
import { secretKeyRef } from './fields.ts';

const slack = z.strictObject({
  urlSecretRef: secretKeyRef.strict().describe('The URL of an incoming webhook.'),
  channel: z.string().min(1).optional().describe("The channel, if not the webhook's own."),
});

const pagerduty = z.strictObject({
  routingKeySecretRef: secretKeyRef.strict().describe('An Events API v2 integration key.'),
});

const ONE_URL = 'set exactly one of url and urlSecretRef';

const webhook = z
  .strictObject({
    url: z
      .string()
      .max(2048)
      .regex(
        /^https?:\/\/[^/?#@{\s]+([/?#][^{\s]*)?$/,
        'must be a plain http or https URL; for one with credentials use urlSecretRef',
      )
      .optional()
      .describe('A URL that holds no credential.'),
    urlSecretRef: secretKeyRef.strict().optional().describe('A URL that holds a credential.'),
  })
  .refine(({ url, urlSecretRef }) => (url === undefined) !== (urlSecretRef === undefined), ONE_URL)
  .meta(celRules({ rule: 'has(self.url) != has(self.urlSecretRef)', message: ONE_URL }));

const channels = {
  slack: slack.optional().describe('Posts to Slack.'),
  pagerduty: pagerduty.optional().describe('Opens PagerDuty incidents.'),
  webhook: webhook.optional().describe("Posts Alertmanager's JSON to a URL."),
};

const CHANNEL_NAMES = z.object(channels).keyof().options;
const SOME_CHANNEL = `set at least one of ${CHANNEL_NAMES.join(', ')}`;

export const notification = z
  .strictObject({
    name: z.string().min(1).max(63).describe('A name, unique in this list.'),
    severities: z
      .array(z.string().min(1).max(63))
      .min(1)
      .max(16)
      .optional()
      .describe('The values of the severity label to notify about. Absent means all.'),
    sendResolved: z.boolean().default(true).describe('Whether to notify when an alert ends.'),
    ...channels,
  })
  .refine((written) => CHANNEL_NAMES.some((name) => written[name]), SOME_CHANNEL)
  .meta(
    celRules({
      rule: CHANNEL_NAMES.map((name) => `has(self.${name})`).join(' || '),
      message: SOME_CHANNEL,
    }),
  );

export type Notification = z.infer<typeof notification>;
