import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { runFunction } from '../crossplane/run-function.ts';
import { eventually } from '../eventually.ts';
import { readManifests } from '../kubernetes/manifests.ts';
import { type LargeInput, manifestOfInput } from '../large-inputs.ts';
import { type Program, startFunction, startProvider } from '../programs.ts';
import type { Stage } from './stage.ts';
import { secondsOf } from './workload.ts';

const PROBE_EVERY_MS = 5;

/** The first tenant of a stage. */
const NAMESPACE = 'tenant-0';

export interface Strain {
  readonly seconds: number;
  /** The longest that a health probe waited. */
  readonly waitMs: number;
  /** The most CPU time that the event loop took during one probe. A busy machine adds little to it. */
  readonly blockMs: number;
  readonly peakMiB: number;
}

const pipeline = z.object({ pipeline: z.tuple([z.object({ input: z.unknown() })]) });
const withConditions = z.object({
  metadata: z.object({ generation: z.number() }),
  status: z.object({
    conditions: z.array(
      z.object({
        type: z.string(),
        status: z.string(),
        message: z.string().optional(),
        observedGeneration: z.number().optional(),
      }),
    ),
  }),
});

/** A new provider takes the resource to Cortex, polls it, and deletes it. */
export async function strainProvider({ plane }: Stage, input: LargeInput): Promise<Strain> {
  const kubeconfig = await plane.providerKubeconfig();
  const provider = await startProvider({ kubeconfig, args: ['--poll=1s'] });
  const manifest = manifestOfInput(input, { name: 'large', namespace: NAMESPACE });
  const patience = { timeoutMs: 120_000 };
  const isSynced = async (): Promise<void> => {
    const { metadata, status } = withConditions.parse(await plane.kube.get(manifest));
    const synced = status.conditions.find(({ type }) => type === 'Synced');
    if (synced?.status === 'True' && synced.observedGeneration === metadata.generation) return;
    await sleep(500);
    throw new Error(`${input.name} is not Synced: ${synced?.message}`);
  };
  // Loading the program is no check, and would be the longest block.
  await sleep(3000);
  return watch(provider, async () => {
    await plane.kube.create(manifest);
    const seconds = await secondsOf(() => eventually(isSynced, patience));
    await sleep(3000);
    await plane.kube.delete(manifest);
    await eventually(async () => {
      if (await plane.kube.get(manifest)) throw new Error(`${input.name} is not deleted`);
    }, patience);
    return seconds;
  });
}

/** A new function expands the XR four times at once, and again with the children observed. */
export async function strainFunction(input: LargeInput): Promise<Strain> {
  const program = await startFunction();
  const [step] = pipeline.parse(
    readManifests('compositions/team-monitoring/composition.yaml')[0]?.spec,
  ).pipeline;
  const composite = { resource: manifestOfInput(input, { name: 'large', namespace: NAMESPACE }) };
  const call = async (resources?: object): Promise<object> => {
    const request = { input: step.input, observed: { composite, resources } };
    const { desired, results } = await runFunction(program.address, request);
    if (Object.keys(desired?.resources ?? {}).length > 0) return desired?.resources ?? {};
    throw new Error(`${input.name} is refused: ${results[0]?.message}`);
  };
  return watch(program, async () => {
    let children: object | undefined;
    const seconds = await secondsOf(async () => {
      children = await call();
    });
    await Promise.all([undefined, children, undefined, children].map(call));
    return seconds;
  });
}

/** Probes the program for as long as `work` runs, and then stops it. Only Linux has these figures. */
async function watch(
  { pid, metricsUrl, stop }: Program & { metricsUrl: string },
  work: () => Promise<number>,
): Promise<Strain> {
  const mainThreadMs = (): number =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8'), 10) / 1e6;
  let [waitMs, blockMs, isWorking] = [0, 0, true];
  const probe = async (): Promise<void> => {
    while (isWorking) {
      const before = mainThreadMs();
      const seconds = await secondsOf(async () =>
        (await fetch(new URL('/healthz', metricsUrl))).text(),
      );
      waitMs = Math.max(waitMs, 1000 * seconds);
      await sleep(PROBE_EVERY_MS);
      blockMs = Math.max(blockMs, mainThreadMs() - before);
    }
  };
  const probing = probe();
  try {
    const seconds = await work();
    const peakKiB = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return { seconds, waitMs, blockMs, peakMiB: Number(peakKiB) / 1024 };
  } finally {
    isWorking = false;
    await probing;
    await stop();
  }
}
