import { type Command, InvalidArgumentError, Option, type OptionValues } from 'commander';
import type { BindAddress } from './listen.ts';

/** Reads a flag's value, or throws an `InvalidArgumentError` that says what to write. */
export type ValueParser<Value> = (text: string) => Value;

/** Exits with 2 on a wrong call, and with 0 after `--help` or `--version`. */
export function parseCommandLine<Flags extends OptionValues>(
  command: Command,
  options: readonly Option[],
  argv: readonly string[],
): Flags {
  for (const option of options) command.addOption(option);
  return command
    .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
    .parse(argv)
    .opts<Flags>();
}

/**
 * A flag that takes a value. Its default is written as a user would write it, and parsed the same
 * way. If the value is optional, as in `--debug [true|false]`, the bare flag means `true`.
 */
export function valueOption<Value>(
  spelling: string,
  help: string,
  parse: ValueParser<Value>,
  defaultText?: string,
): Option {
  const option = new Option(spelling, help).argParser(parse);
  if (option.optional) option.preset('true');
  return defaultText === undefined ? option : option.default(parse(defaultText), defaultText);
}

/** Takes what Go's flags take, in any case. An empty variable is false. Undefined for other text. */
export function parseBoolean(text: string): boolean | undefined {
  if (/^(true|t|1)$/i.test(text)) return true;
  return /^(false|f|0|)$/i.test(text) ? false : undefined;
}

export function toBoolean(text: string): boolean {
  const value = parseBoolean(text);
  if (value === undefined) throw new InvalidArgumentError('Use true or false.');
  return value;
}

export function countUpTo(max: number): ValueParser<number> {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from 1 to ${max}.`);
  };
}

/** Reads `host:port`, `[::1]:port` or `:port`, as Go programs take them. */
export function toBindAddress(text: string): BindAddress {
  const [, host, port] = /^\[?(.*?)\]?:(\d{1,5})$/.exec(text) ?? [];
  if (port && Number(port) <= 65_535) return { host: host || undefined, port: Number(port) };
  throw new InvalidArgumentError('Use host:port or :port, such as :8080.');
}
