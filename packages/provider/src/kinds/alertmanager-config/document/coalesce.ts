/** Lets callers share a read. Each still gets an answer that was read after it asked. */
export function coalesce<Result>(read: () => Promise<Result>): () => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  const start = (): Promise<Result> => {
    next = undefined;
    return read();
  };
  return () => {
    if (!next) {
      next = last.then(start, start);
      last = next;
    }
    return next;
  };
}
