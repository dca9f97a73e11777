import { type BindAddress, parseBindAddress, parseDuration } from '@crossplane-cortex/formats';
import { Command, InvalidArgumentError, Option } from 'commander';

export interface Flags {
  readonly debug: boolean;
  readonly poll: number;
  readonly maxReconcileRate: number;
  readonly clusterName: string;
  readonly metricsBindAddress: BindAddress;
  readonly webhookBindAddress: BindAddress;
  readonly certsDir?: string;
  readonly kubeconfig?: string;
}

const SHORTEST_POLL_MS = 100;
const LONGEST_POLL_MS = 24 * 3_600_000;

/** Exits with 2 on a wrong call. */
export function parseFlags(argv: readonly string[]): Flags {
  return new Command('provider-cortex')
    .description('Keeps Cortex equal to the RuleGroups and AlertmanagerConfigs of a cluster.')
    .option('-d, --debug', 'log each step and request', false)
    .addOption(
      new Option('--poll <duration>', 'how often to check each tenant for drift')
        .default(60_000, '1m')
        .argParser(parsePoll),
    )
    .option(
      '--max-reconcile-rate <count>',
      'resources of each kind to reconcile at once',
      parseCount,
      10,
    )
    .option('--cluster-name <name>', 'tells apart clusters that share a tenant', 'default')
    .addOption(
      new Option(
        '--metrics-bind-address <[host]:port>',
        'where to serve /metrics, /healthz and /readyz',
      )
        .default({ port: 8080 }, ':8080')
        .argParser(parseAddress),
    )
    .addOption(
      new Option(
        '--certs-dir <folder>',
        'holds tls.crt and tls.key, and turns the admission webhook on',
      )
        .env('TLS_SERVER_CERTS_DIR')
        .default(process.env.WEBHOOK_TLS_CERT_DIR),
    )
    .addOption(
      new Option('--webhook-bind-address <[host]:port>', 'where to serve the admission webhook')
        .default({ port: 9443 }, ':9443')
        .argParser(parseAddress),
    )
    .option('--kubeconfig <file>', "instead of KUBECONFIG or the pod's service account")
    .exitOverride((error) => process.exit(error.exitCode === 0 ? 0 : 2))
    .parse(argv)
    .opts<Flags>();
}

function parsePoll(text: string): number {
  const milliseconds = parseDuration(text) ?? 0;
  if (milliseconds >= SHORTEST_POLL_MS && milliseconds <= LONGEST_POLL_MS) return milliseconds;
  throw new InvalidArgumentError('Use a duration from 100ms to 24h, such as 30s or 1m30s.');
}

function parseCount(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use a whole number from 1 up.');
}

function parseAddress(text: string): BindAddress {
  const address = parseBindAddress(text);
  if (address) return address;
  throw new InvalidArgumentError('Use host:port or :port, such as :8080.');
}
