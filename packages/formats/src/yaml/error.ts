/** Its message never quotes a value, since the source may hold credentials. */
export class YamlError extends Error {
  override readonly name = 'YamlError';
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function syntaxError(reason: string, offset: number): YamlError {
  return new YamlError(`not valid YAML: ${reason}`, offset);
}
