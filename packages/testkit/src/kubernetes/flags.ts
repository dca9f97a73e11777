// Paths are relative to the temporary folder that the control plane runs in.
import { loopback } from '../system/ports.ts';

interface Ports {
  etcd: number;
  etcdPeer: number;
  apiServer: number;
}

export function etcdFlags(ports: Ports): string[] {
  const clientUrl = `http://${loopback}:${ports.etcd}`;
  const peerUrl = `http://${loopback}:${ports.etcdPeer}`;
  return [
    '--data-dir=etcd',
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    // The data is disposable, and the only member need not wait long to elect itself.
    '--unsafe-no-fsync',
    '--heartbeat-interval=20',
    '--election-timeout=200',
  ];
}

export function apiServerFlags(ports: Ports): string[] {
  return [
    `--etcd-servers=http://${loopback}:${ports.etcd}`,
    `--bind-address=${loopback}`,
    `--secure-port=${ports.apiServer}`,
    '--tls-cert-file=tls.crt',
    '--tls-private-key-file=tls.key',
    // A loopback address may be advertised only if it is never written to an Endpoints object.
    `--advertise-address=${loopback}`,
    '--endpoint-reconciler-type=none',
    // So that a call to a webhook's Service stays on loopback, where a test can answer it.
    '--service-cluster-ip-range=127.96.0.0/16',

    '--authorization-mode=RBAC',
    '--token-auth-file=tokens.csv',
    '--service-account-issuer=https://kubernetes.default.svc',
    '--service-account-key-file=service-accounts.key',
    '--service-account-signing-key-file=service-accounts.key',

    '--audit-policy-file=audit-policy.json',
    '--audit-log-path=audit.log',
    '--audit-log-maxsize=10000',
    // Streaming lists need progress notifications, which etcd 3.4.16 lacks.
    '--feature-gates=WatchList=false',
  ];
}

export const controllerManagerFlags = [
  '--kubeconfig=kubeconfig',
  '--secure-port=0',
  '--leader-elect=false',
  '--controllers=garbagecollector,namespace,serviceaccount,clusterrole-aggregation',
  '--feature-gates=WatchListClient=false',
  '--kube-api-qps=200',
  '--kube-api-burst=400',
];
