import {
  fatal,
  RunFunctionRequest,
  RunFunctionResponse,
  Severity,
  to,
} from '@crossplane-org/function-sdk-typescript';
import { runFunction } from '../run-function.ts';

export interface Answer {
  /** An encoded RunFunctionResponse. */
  readonly bytes: Uint8Array;
  readonly tag: string | undefined;
  readonly results: number;
  readonly isFatal: boolean;
}

/** Takes and gives bytes, since for a large XR the coding costs as much as the rest. */
export function answer(requestBytes: Uint8Array): Answer {
  const request = RunFunctionRequest.decode(requestBytes);
  const response = runFunction(request);
  return {
    bytes: RunFunctionResponse.encode(response).finish(),
    tag: request.meta?.tag,
    results: response.results.length,
    isFatal: response.results.some(({ severity }) => severity === Severity.SEVERITY_FATAL),
  };
}

/** For a call that came to no answer. Any but a Fatal one would have Crossplane delete the children. */
export function refusal(reason: string): Uint8Array {
  const response = to(RunFunctionRequest.create());
  fatal(response, `Nothing was changed: ${reason}`);
  return RunFunctionResponse.encode(response).finish();
}
