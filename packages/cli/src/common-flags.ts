import { Option } from 'commander';

/** `-o`. `what` is what the command prints, as its help calls it. */
export function outputFlag(what: string, formats: readonly string[] = ['text', 'json']): Option {
  return new Option('-o, --output <format>', `how to print ${what}`)
    .choices(formats)
    .default('text');
}

/** Collects the values of a flag that may be given several times. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}
