import { isMainThread } from 'node:worker_threads';

// The program is one file, so its worker threads start here too, and load only what they need.
await (isMainThread ? import('./main.ts') : import('./checks/worker.ts'));
