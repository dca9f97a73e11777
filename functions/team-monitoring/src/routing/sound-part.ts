import { type Notification, notification } from '@crossplane-cortex/api';
import { z } from 'zod';

const fieldSchemas = new Map<string, z.ZodType>(Object.entries(notification.shape));

/** The fields that are valid, so that a bad one does not hide the faults of the others. */
export const soundPartOfNotification: z.ZodType<Notification> = z
  .record(z.string(), z.unknown())
  .transform((written): unknown => ({
    name: 'unnamed',
    ...Object.fromEntries(
      Object.entries(written).filter(
        ([name, value]) => fieldSchemas.get(name)?.safeParse(value).success,
      ),
    ),
  }))
  .pipe(z.object(notification.shape));
