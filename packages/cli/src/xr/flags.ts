import { teamMonitoringKind } from '@crossplane-cortex/api';
import { type Command, InvalidArgumentError } from 'commander';
import { repeated } from '../common-flags.ts';
import { DNS_LABEL } from '../input/dns-label.ts';
import { isKind, type Resource } from '../input/resources.ts';

// Every command loads this file, so it must not import the function.

export const COMPOSITION = { group: 'apiextensions.crossplane.io', kind: 'Composition' };

type Pair = readonly [key: string, value: string];

export interface XrFlags {
  readonly composition?: readonly string[];
  readonly namespace?: string;
  readonly contextValues?: readonly Pair[];
  readonly contextFiles?: readonly Pair[];
}

export function addXrFlags(command: Command): void {
  command.option(
    '-n, --namespace <name>',
    'for resources that name none; an XR is otherwise in default',
    toNamespace,
  );
  addContextFlags(command);
}

export function addContextFlags(command: Command): void {
  command
    .option('--context-values <key=value>', "the pipeline's context, as YAML; repeatable", addPair)
    .option('--context-files <key=file>', 'the same from a file; repeatable', addPair);
}

export function addCompositionFlag(command: Command): void {
  command.option('--composition <file>', 'a Composition to take XRs through; repeatable', repeated);
}

export function involvesXrs(resources: readonly Resource[], flags: XrFlags): boolean {
  return (
    flags.composition !== undefined ||
    resources.some((each) => isKind(each, teamMonitoringKind) || isKind(each, COMPOSITION))
  );
}

function toNamespace(text: string): string {
  if (DNS_LABEL.test(text)) return text;
  throw new InvalidArgumentError('Use up to 63 lower-case letters, digits and inner hyphens.');
}

function addPair(text: string, pairs: readonly Pair[] = []): Pair[] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write a key, then =, then its value.');
  return [...pairs, [text.slice(0, at), text.slice(at + 1)]];
}
