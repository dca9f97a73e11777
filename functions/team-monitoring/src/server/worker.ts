import { serveJobs } from '@crossplane-cortex/program/workers';
import { answer } from './answer.ts';

serveJobs({ answer });
