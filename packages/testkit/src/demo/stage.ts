// Everything that the demo runs on.
import type { Cortex } from '../cortex/profiles.ts';
import { startCortex } from '../cortex/start.ts';
import { type Composed, compose } from '../crossplane/compose.ts';
import { installXrd } from '../crossplane/xrd.ts';
import { startWebhookReceiver } from '../http/webhook-receiver.ts';
import { type ControlPlane, startControlPlane } from '../kubernetes/control-plane.ts';
import { type KubeObject, readManifests } from '../kubernetes/manifests.ts';
import { type Program, startFunction, startProvider } from '../programs.ts';
import { notifyingOnly } from './loopback.ts';
import { heading, say } from './output.ts';
import { Tenant } from './tenant.ts';

export const examplePaths = {
  setup: 'examples/team-monitoring/setup.yaml',
  xr: 'examples/team-monitoring/xr.yaml',
};

export interface Stage {
  plane: ControlPlane;
  cortex: Cortex;
  provider: Program;
  tenant: Tenant;
  setup: KubeObject[];
  xr: KubeObject;
  /** One pass of Crossplane's work for the XR. */
  compose(): Promise<Composed>;
  stop(): Promise<void>;
}

function readOne(path: string): KubeObject {
  const [manifest, ...others] = readManifests(path);
  if (!manifest || others.length > 0) throw new Error(`${path} must hold exactly one manifest`);
  return manifest;
}

/** If this fails half way, what has started ends when the process does. */
export async function startStage(): Promise<Stage> {
  const setup = readManifests(examplePaths.setup);
  const xr = readOne(examplePaths.xr);
  const xrd = readOne('compositions/team-monitoring/definition.yaml');
  const composition = readOne('compositions/team-monitoring/composition.yaml');

  heading('Starting Kubernetes, Cortex, the function and the provider, on loopback');
  const cortex = await startCortex();
  // The stand-in has announced itself.
  if (cortex.real) say(`Using ${cortex.description}`);
  const plane = await startControlPlane();
  say('Kubernetes is up: a real API server, with no nodes');
  await Promise.all([plane.installCrds(), installXrd(plane.kube, xrd)]);
  say(`The provider's kinds and ${xr.kind} are installed`);
  const kubeconfig = await plane.providerKubeconfig();
  const [fn, provider] = await Promise.all([
    startFunction(),
    startProvider({ kubeconfig, args: ['--poll=2s'] }),
  ]);
  say(`The function listens on ${fn.address}`);
  say('The provider runs with the rights that Crossplane gives it');
  say("Crossplane itself is not running: this demo calls the function in Crossplane's place");
  const receiver = await startWebhookReceiver();
  say(`In place of Slack and PagerDuty, notifications go to ${receiver.url}`);

  return {
    plane,
    cortex,
    provider,
    tenant: new Tenant(cortex.url, xr.metadata.namespace ?? 'default'),
    setup: setup.map((object) =>
      object.kind === 'ClusterProviderConfig'
        ? { ...object, spec: { ...object.spec, endpoint: cortex.url } }
        : notifyingOnly(receiver.url, object),
    ),
    xr: notifyingOnly(receiver.url, xr),
    compose: () => compose({ functionAddress: fn.address, kube: plane.kube, xr, composition }),
    stop: async () => {
      await Promise.all([provider.stop(), fn.stop()]);
      await Promise.all([plane.stop(), cortex.stop(), receiver.stop()]);
    },
  };
}
