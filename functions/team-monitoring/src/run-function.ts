import { describeFinding, describeFindings, isError } from '@crossplane-cortex/formats';
import {
  fatal,
  Ready,
  type Resource,
  type RunFunctionRequest,
  type RunFunctionResponse,
  to,
  warning,
} from '@crossplane-org/function-sdk-typescript';
import { type Child, expand } from './expand/expand.ts';

/** Each warning becomes an Event at every reconcile. */
const MAX_WARNINGS = 20;

/** What other functions in the pipeline desired, and their context, pass through untouched. */
export function runFunction(request: RunFunctionRequest): RunFunctionResponse {
  const response = to(request);
  const observed = Object.entries(request.observed?.resources ?? {});
  const { children, findings } = expand({
    xr: request.observed?.composite?.resource,
    input: request.input,
    context: request.context,
    observed: Object.fromEntries(observed.map(([key, { resource }]) => [key, resource])),
  });
  if (!children) {
    const errors = findings.filter(isError);
    fatal(response, `Nothing was changed: ${describeFindings(errors, errors.length)}`);
    return response;
  }
  for (const finding of findings.slice(0, MAX_WARNINGS))
    warning(response, describeFinding(finding));

  // Assigned directly, since the SDK's setters concatenate lists and would repeat rules.
  const ours = Object.fromEntries(children.map((child) => [child.key, toResource(child)]));
  response.desired = {
    composite: request.desired?.composite,
    resources: { ...request.desired?.resources, ...ours },
  };
  return response;
}

function toResource({ resource, ready }: Child): Resource {
  return {
    // A Struct has no way to say undefined.
    resource: JSON.parse(JSON.stringify(resource)),
    connectionDetails: {},
    ready: ready ? Ready.READY_TRUE : Ready.READY_FALSE,
  };
}
