import { z } from 'zod';

const observedChild = z.object({
  metadata: z.object({
    name: z.string().optional(),
    generation: z.number().optional(),
    deletionTimestamp: z.string().optional(),
  }),
  status: z
    .object({
      conditions: z
        .array(
          z.object({
            type: z.string(),
            status: z.string(),
            observedGeneration: z.number().optional(),
          }),
        )
        .optional(),
    })
    .optional(),
});
export type ObservedChild = z.infer<typeof observedChild>;

export function parseObserved(resource: unknown): ObservedChild | undefined {
  return observedChild.safeParse(resource).data;
}

/** Ready alone is not enough: it stays true after an edit that Cortex refused. */
export function isReady(child: ObservedChild | undefined): boolean {
  if (!child || child.metadata.deletionTimestamp) return false;
  return ['Ready', 'Synced'].every((wanted) =>
    child.status?.conditions?.some(
      ({ type, status, observedGeneration }) =>
        type === wanted && status === 'True' && observedGeneration === child.metadata.generation,
    ),
  );
}
