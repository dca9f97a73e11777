export { type Child, type Expansion, expand } from './expand/expand.ts';
export type { RawRequest } from './expand/request.ts';
