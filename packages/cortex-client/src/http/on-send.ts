import type { Dispatcher } from 'undici';

/**
 * Calls `onSend` once a request has its connection, just before its first byte goes out. If that
 * throws, the request fails unsent.
 */
export function withOnSend(dispatcher: Dispatcher, onSend: () => void): Dispatcher {
  return dispatcher.compose(
    (dispatch) => (options, handler) =>
      dispatch(options, {
        onRequestStart: (controller, context) => {
          handler.onRequestStart?.(controller, context);
          if (!controller.aborted) onSend();
        },
        onResponseStart: (...answer) => handler.onResponseStart?.(...answer),
        onResponseData: (...chunk) => handler.onResponseData?.(...chunk),
        onResponseEnd: (...end) => handler.onResponseEnd?.(...end),
        onResponseError: (...failure) => handler.onResponseError?.(...failure),
      }),
  );
}
