export type { Child } from './expand/children.ts';
export { type Expansion, expand } from './expand/expand.ts';
export type { RawRequest } from './expand/request.ts';
