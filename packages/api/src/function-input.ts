import { LABEL_NAME_PATTERN } from '@crossplane-cortex/formats';
import { z } from 'zod';
import {
  DEFAULT_PROVIDER_CONFIG,
  providerConfigRef,
  RESERVED_TENANT_IDS,
  tenantId,
} from './fields.ts';

/** The platform team's half of the function's input, once its `${…}` expressions are evaluated. */
export const functionInput = z.strictObject({
  apiVersion: z.literal('fn.cortexmetrics.io/v1alpha1'),
  kind: z.literal('Input'),
  tenant: z.strictObject({
    id: tenantId.refine((id) => !RESERVED_TENANT_IDS.includes(id), 'is reserved by Cortex'),
    providerConfigRef: providerConfigRef.strict().default(DEFAULT_PROVIDER_CONFIG),
  }),
  team: z
    .strictObject({
      label: z.string().regex(LABEL_NAME_PATTERN, 'must be a label name').default('team'),
      value: z.string().min(1).max(253).optional(),
    })
    .prefault({}),
});
export type FunctionInput = z.infer<typeof functionInput>;
