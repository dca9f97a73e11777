import { parseDuration } from '@crossplane-cortex/formats';
import type { BindAddress } from '@crossplane-cortex/program';
import {
  countUpTo,
  parseBoolean,
  parseCommandLine,
  toBindAddress,
  toBoolean,
  type ValueParser,
  valueOption,
} from '@crossplane-cortex/program/flags';
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };

/** Durations are in milliseconds. */
export interface Flags {
  readonly debug: boolean;
  readonly poll: number;
  readonly sync: number;
  readonly seriesCheck: boolean;
  readonly seriesLookback: number;
  readonly maxReconcileRate: number;
  readonly clusterName: string;
  readonly namespaces?: readonly string[];
  readonly maxConcurrentWatches: number;
  readonly watchTimeout: number;
  readonly leaderElection: boolean;
  readonly leaderElectionLeaseDuration: number;
  readonly enableManagementPolicies: boolean;
  readonly metricsBindAddress: BindAddress;
  readonly metricsNamespaceLabel: boolean;
  readonly webhookBindAddress: BindAddress;
  readonly certsDir?: string;
  readonly kubeconfig?: string;
}

const toCount = countUpTo(999_999);

/** Exits with 2 on a wrong call. */
export function parseFlags(argv: readonly string[]): Flags {
  const command = new Command('provider-cortex')
    .version(manifest.version)
    .description('Keeps Cortex equal to the RuleGroups and AlertmanagerConfigs of a cluster.');
  const options = [
    // Other programs give DEBUG other values, which must not stop this one.
    flag(
      '-d, --debug [true|false]',
      'log each step and request',
      (text) => parseBoolean(text) ?? false,
      'false',
    ),
    flag(
      '--poll <duration>',
      'how often to check each tenant for drift',
      durationFrom('100ms'),
      '1m',
    ),
    flag(
      '-s, --sync <duration>',
      'how often to reconcile every resource from the cache',
      durationFrom('1s'),
      '1h',
    ),
    flag(
      '--series-check [true|false]',
      'query each tenant for the series that its rules read',
      toBoolean,
      'true',
    ),
    flag(
      '--series-lookback <duration>',
      'series that were seen within this time count as present',
      durationFrom('1s', '30d'),
      '7d',
    ),
    flag(
      '--max-reconcile-rate <count>',
      'resources of each kind to reconcile at once',
      toCount,
      '10',
    ),
    flag('--cluster-name <name>', 'tells apart clusters that share a tenant', String, 'default'),
    flag('--namespaces <a,b>', 'watch only these namespaces', toNamespaces),
    flag(
      '--max-concurrent-watches <count>',
      'warn when the watches come near this many',
      toCount,
      '100',
    ),
    flag(
      '--watch-timeout <duration>',
      'how often watches are renewed, which bounds a stall',
      durationFrom('1s'),
      '45s',
    ),
    flag(
      '-l, --leader-election [true|false]',
      'reconcile only while holding a Lease',
      toBoolean,
      'false',
    ),
    flag(
      '--leader-election-lease-duration <duration>',
      'how long a silent leader is waited for',
      durationFrom('2s'),
      '60s',
    ),
    flag(
      '--enable-management-policies [true|false]',
      'allow policies other than ["*"]',
      toBoolean,
      'true',
    ),
    flag(
      '--enable-changelogs [true|false]',
      'has no effect: each change is in the log',
      toBoolean,
      'false',
    ),
    flag(
      '--poll-state-metric <duration>',
      'has no effect: those metrics are always current',
      durationFrom('1ms'),
      '5s',
    ),
    flag(
      '--metrics-bind-address <[host]:port>',
      'serves /metrics, /healthz and /readyz',
      toBindAddress,
      ':8080',
    ),
    flag(
      '--metrics-namespace-label [true|false]',
      'count the rule groups that have trouble by namespace',
      toBoolean,
      'false',
    ),
    flag(
      '--webhook-bind-address <[host]:port>',
      'serves the admission webhook',
      toBindAddress,
      ':9443',
    ),
    flag(
      '--certs-dir <folder>',
      'holds tls.crt and tls.key, and turns the webhook on',
      String,
      process.env.WEBHOOK_TLS_CERT_DIR,
    ).env('TLS_SERVER_CERTS_DIR'),
    // KUBECONFIG may list several files, so the Kubernetes library reads it itself.
    new Option('--kubeconfig <file>', "instead of KUBECONFIG or the pod's service account"),
  ];
  return parseCommandLine<Flags>(command, options, argv);
}

/** A flag that can also be set by its name in capitals as a variable, such as MAX_RECONCILE_RATE. */
function flag<Value>(
  spelling: string,
  help: string,
  parse: ValueParser<Value>,
  defaultText?: string,
): Option {
  const option = valueOption(spelling, help, parse, defaultText);
  return option.env(option.name().toUpperCase().replaceAll('-', '_'));
}

function durationFrom(shortest: string, longest = '24h'): ValueParser<number> {
  return (text) => {
    const milliseconds = parseDuration(text) ?? 0;
    if (
      milliseconds >= (parseDuration(shortest) ?? 0) &&
      milliseconds <= (parseDuration(longest) ?? 0)
    )
      return milliseconds;
    throw new InvalidArgumentError(
      `Use a duration from ${shortest} to ${longest}, such as 30s or 1m30s.`,
    );
  };
}

function toNamespaces(text: string): string[] {
  const names = text.split(/[\s,]+/).filter(Boolean);
  if (names.every((name) => /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(name)))
    return [...new Set(names)];
  throw new InvalidArgumentError('Use names of namespaces, separated by commas.');
}
