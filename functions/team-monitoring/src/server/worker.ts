import { serveJobs } from '@crossplane-cortex/program/workers';
import { answer } from './answer.ts';
import { remembering } from './remembered.ts';

serveJobs({ answer: remembering(answer) });
