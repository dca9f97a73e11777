export { evaluatorOver } from './expand/cel.ts';
export type { Child } from './expand/children.ts';
export { type Expansion, expand } from './expand/expand.ts';
export { interpolate } from './expand/interpolate.ts';
export { rulerNamespace } from './expand/names.ts';
export { originOf } from './expand/origin.ts';
export {
  identityOf,
  parseMonitoring,
  parseSetting,
  type RawRequest,
  type Request,
} from './expand/request.ts';
export { routingOf } from './routing/config.ts';
export { packGroups } from './rules/pack.ts';
export { planGroups } from './rules/plan.ts';
export { pathInto } from './rules/planned.ts';
