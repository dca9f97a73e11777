import { httpConfig } from './http.ts';
import {
  boolean,
  type ListShape,
  list,
  type StructRules,
  type StructShape,
  struct,
} from './shape.ts';

/** A receiver's list of integrations of one type that speaks HTTP. */
export function integrations(fields: StructShape['fields'], rules: StructRules): ListShape {
  const common = { send_resolved: boolean, http_config: httpConfig };
  return list(struct({ ...common, ...fields }, { neverNull: true, ...rules }));
}
