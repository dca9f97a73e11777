/** Its message never quotes a value, since the source may hold credentials. */
export class YamlError extends Error {
  override readonly name = 'YamlError';
  readonly offset: number;
  readonly code: 'invalid-yaml' | 'limit-exceeded';

  constructor(message: string, offset: number, code: YamlError['code'] = 'invalid-yaml') {
    super(message);
    this.code = code;
    this.offset = offset;
  }
}

export function syntaxError(reason: string, offset: number): YamlError {
  return new YamlError(`not valid YAML: ${reason}`, offset);
}
