import {
  fatal,
  RunFunctionRequest,
  RunFunctionResponse,
  to,
} from '@crossplane-org/function-sdk-typescript';

/** For a call that came to no answer. Any but a Fatal one would have Crossplane delete the children. */
export function refusal(reason: string): Uint8Array {
  const response = to(RunFunctionRequest.create());
  fatal(response, `Nothing was changed: ${reason}`);
  return RunFunctionResponse.encode(response).finish();
}
