import {
  RunFunctionRequest,
  RunFunctionResponse,
  Severity,
} from '@crossplane-org/function-sdk-typescript';
import { runFunction } from '../run-function.ts';
import { type Packed, pack } from './packed.ts';

export interface Answer {
  /** An encoded RunFunctionResponse. */
  readonly response: Packed;
  readonly tag: string | undefined;
  readonly results: number;
  readonly isFatal: boolean;
}

/** Takes and gives bytes, since for a large XR the coding costs as much as the rest. */
export function answer(requestBytes: Uint8Array): Answer {
  const request = RunFunctionRequest.decode(requestBytes);
  const response = runFunction(request);
  return {
    response: pack(RunFunctionResponse.encode(response).finish()),
    tag: request.meta?.tag,
    results: response.results.length,
    isFatal: response.results.some(({ severity }) => severity === Severity.SEVERITY_FATAL),
  };
}
