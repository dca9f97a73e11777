export { checkInput } from './check-input.ts';
export { type Expansion, expand, type Plan } from './expand.ts';
export type { Child } from './output/children.ts';
// Only for the CLI's diff/dropped.ts, until it reads `Expansion.plan`.
export { isRoutingChildName, rulerNamespace } from './output/names.ts';
export { identityLabels as identityOf } from './request/labels.ts';
export type { RawRequest } from './request/platform.ts';
export { parsePlatformInput as parseSetting } from './request/platform.ts';
