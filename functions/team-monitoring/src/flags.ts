import type { BindAddress } from '@crossplane-cortex/program';
import {
  countUpTo,
  parseCommandLine,
  toBindAddress,
  valueOption,
} from '@crossplane-cortex/program/flags';
import { Command, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };

export interface Flags {
  readonly debug: boolean;
  readonly insecure: boolean;
  readonly address: BindAddress;
  readonly metricsBindAddress: BindAddress;
  readonly tlsServerCertsDir?: string;
  /** In MiB. */
  readonly maxRecvMessageSize: number;
}

/** Exits with 2 on a wrong call. */
export function parseFlags(argv: readonly string[]): Flags {
  const command = new Command('function-team-monitoring')
    .version(manifest.version)
    .description('A Crossplane composition function that expands XRs into Cortex resources.');
  const options = [
    new Option('-d, --debug', 'log each call').default(false),
    new Option('--insecure', 'serve without TLS, as `crossplane render` needs').default(false),
    valueOption('--address <[host]:port>', 'where to listen', toBindAddress, ':9443'),
    new Option('--network <name>', 'the network to listen on').choices(['tcp']).default('tcp'),
    new Option('--tls-server-certs-dir <folder>', 'holds tls.crt, tls.key and ca.crt').env(
      'TLS_SERVER_CERTS_DIR',
    ),
    valueOption(
      '--max-recv-message-size <MiB>',
      'the largest request to accept',
      countUpTo(999),
      '32',
    ),
    valueOption(
      '--metrics-bind-address <[host]:port>',
      'serves /metrics and /healthz',
      toBindAddress,
      ':8080',
    ).env('METRICS_BIND_ADDRESS'),
  ];
  return parseCommandLine<Flags>(command, options, argv);
}
