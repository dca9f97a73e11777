import { serveJobs } from '@crossplane-cortex/program/workers';
import { answer } from './answer.ts';
import { requestDigest } from './request-digest.ts';

const jobs = { answer, requestDigest };
export type Jobs = typeof jobs;

serveJobs(jobs);
