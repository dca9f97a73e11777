export { checkInput } from './check-input.ts';
export { type Expansion, expand, type Plan } from './expand.ts';
export type { Child } from './output/children.ts';
export { isRoutingChildName } from './output/names.ts';
export { childrenBytes } from './output/size.ts';
export { ROUTING_MARKS } from './request/labels.ts';
export type { RawRequest } from './request/platform.ts';
export { notificationOfReceiver } from './routing/destinations.ts';
export { windowOfInterval } from './routing/maintenance.ts';
