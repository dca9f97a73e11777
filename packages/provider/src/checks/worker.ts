import { serveJobs } from '@crossplane-cortex/program/workers';
import { JOBS } from './jobs.ts';

serveJobs(JOBS);
