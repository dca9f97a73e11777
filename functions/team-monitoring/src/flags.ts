import { type BindAddress, parseBindAddress } from '@crossplane-cortex/formats';
import { Command, InvalidArgumentError, Option } from 'commander';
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
  return new Command('function-team-monitoring')
    .version(manifest.version)
    .description('A Crossplane composition function that expands XRs into Cortex resources.')
    .option('-d, --debug', 'log each call', false)
    .option('--insecure', 'serve without TLS, as `crossplane render` needs', false)
    .addOption(
      new Option('--address <[host]:port>', 'where to listen')
        .default({ port: 9443 }, ':9443')
        .argParser(toAddress),
    )
    .addOption(
      new Option('--network <name>', 'the network to listen on').choices(['tcp']).default('tcp'),
    )
    .addOption(
      new Option('--tls-server-certs-dir <folder>', 'holds tls.crt, tls.key and ca.crt').env(
        'TLS_SERVER_CERTS_DIR',
      ),
    )
    .option('--max-recv-message-size <MiB>', 'the largest request to accept', toSize, 32)
    .addOption(
      new Option('--metrics-bind-address <[host]:port>', 'serves /metrics and /healthz')
        .env('METRICS_BIND_ADDRESS')
        .default({ port: 8080 }, ':8080')
        .argParser(toAddress),
    )
    .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
    .parse(argv)
    .opts<Flags>();
}

function toAddress(text: string): BindAddress {
  const address = parseBindAddress(text);
  if (address) return address;
  throw new InvalidArgumentError('Use host:port or :port, such as :9443.');
}

function toSize(text: string): number {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use a whole number from 1 to 999.');
}
