import { fileURLToPath } from 'node:url';
import { Workers } from '@crossplane-cortex/program/workers';
import type { JOBS } from './jobs.ts';

/** The threads on which reconciles and the webhook check specs. One pair serves the process. */
export const checker = new Workers<typeof JOBS>({
  script: fileURLToPath(import.meta.url),
  heapMiB: 160,
  largeBytes: 128 * 1024,
});
