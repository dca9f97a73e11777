// The whole path, from a TeamMonitoring through the real Crossplane to Cortex.
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from '../../http/send.ts';
import { findCondition } from '../../kubernetes/manifests.ts';
import { API_VERSION } from '../stage.ts';
import { inParallel, percentile, secondsOf } from '../workload.ts';
import { costOf, observe, type Window } from './load.ts';
import { onPlatform, type Platform } from './platform.ts';
import { compositionOf, httpPackPath, namespacesOf, refOf, servicesOf, XR, xrOf } from './teams.ts';

const SDK_TTL_SECONDS = 60;
const CALM_SECONDS = 30;
const EDITS = 20;

/** Long enough for the applies that follow a call. */
const APPLIES_MS = 3000;

/** Values that occur nowhere in a group until they are set. */
const [EDITED_RATIO, CHANGED_LATENCY] = [0.0777, 1.777];

type Row = (measure: string, result: string) => void;

/** Gives each figure to `row` as soon as it is known. */
export async function measureCrossplane(count: number, row: Row): Promise<void> {
  const namespaces = namespacesOf(count);
  await onPlatform(async (platform) => {
    await inParallel(namespaces, (name) => platform.plane.kube.createNamespace(name));
    await measureCreation(platform, namespaces, row);
    await measureRest(platform, row);
    await measureEdits(platform, namespaces.slice(0, EDITS), row);
    await measureCompositionChange(platform, namespaces, row);
  });
}

async function measureCreation(platform: Platform, namespaces: string[], row: Row): Promise<void> {
  const { kube } = platform.plane;
  const window = await observe(platform, async () => {
    await inParallel(namespaces, (name) => kube.create(xrOf(name, platform.receiverUrl)));
    await until('all are Ready', { seconds: 900, pauseMs: 2000 }, async () => {
      return (await countLacking(platform, 'Ready')) === 0;
    });
  });
  row('Until all are Ready', describe(window));
  const groups = await kube.list(API_VERSION, 'RuleGroup', namespaces[0]);
  const open = await countLacking(platform, 'Responsive');
  row('', `${groups.length} RuleGroups each; ${open} circuit breakers open`);
}

async function measureRest(platform: Platform, row: Row): Promise<void> {
  const { crossplane, proxy } = platform;
  const ttls = (): { seconds: number; isForced: boolean }[] => [...proxy.ttls.values()];

  // Creation opens circuit breakers, which at rest only the hourly resync closes. A restart stands in
  // for that hour, and composes every XR, which puts them all on the SDK's TTL.
  proxy.forcedSeconds = SDK_TTL_SECONDS;
  await crossplane.restartCore();
  let unhealthy = 0;
  // One that stays unhealthy keeps a short TTL, which the rates below then count.
  const seconds = await secondsOf(() =>
    waitFor({ seconds: 240, pauseMs: 3000 }, async () => {
      unhealthy = await countLacking(platform, 'MonitoringHealthy');
      return unhealthy === 0;
    }),
  );
  row('Then until MonitoringHealthy', `${seconds.toFixed(0)} s; ${unhealthy} are not`);
  await until('all have the short TTL', { seconds: 90, pauseMs: 500 }, () =>
    ttls().every((ttl) => ttl.isForced),
  );
  await sleep(APPLIES_MS);

  // Each XR's short TTL now expires once, and the answer to that call has the function's own.
  const busy = await observe(platform, async () => {
    proxy.forcedSeconds = undefined;
    await until('every short TTL has expired', { seconds: 180, pauseMs: 500 }, () =>
      ttls().every((ttl) => !ttl.isForced),
    );
    await sleep(APPLIES_MS);
  });
  row(`While each ${SDK_TTL_SECONDS} s TTL expires once`, describe(busy));
  const calm = await observe(platform, () => sleep(CALM_SECONDS * 1000));
  row('After that, with our TTLs', describe(calm));

  const ours = ttls().map((ttl) => ttl.seconds);
  const counts = [...new Set(ours)].map(
    (ttl) => `${ours.filter((each) => each === ttl).length} of ${ttl} s`,
  );
  const open = await countLacking(platform, 'Responsive');
  row('Our TTLs', `${counts.join(', ')}; ${open} circuit breakers open`);
  for (const what of ['requests', 'writes'] as const) {
    const { eachCall, eachMinute } = costOf(what, busy, calm);
    const rateAt = (all: number[]): number =>
      all.reduce((sum, ttl) => sum + (eachCall * 60) / ttl, 0);
    const compare = (now: number, sdk: number): string =>
      `${now.toFixed(0)}; at ${SDK_TTL_SECONDS} s ${sdk.toFixed(0)}; ratio ${(sdk / now).toFixed(1)}`;
    const [now, sdk] = [rateAt(ours), rateAt(ours.map(() => SDK_TTL_SECONDS))];
    row(`At rest, ${what} a minute`, compare(now + eachMinute, sdk + eachMinute));
    row(`  for XRs, at ${eachCall.toFixed(1)} a call`, compare(now, sdk));
  }
}

async function measureEdits(platform: Platform, namespaces: string[], row: Row): Promise<void> {
  const latencies: number[] = [];
  for (const name of namespaces) {
    const seconds = await secondsOf(async () => {
      const spec = { services: servicesOf(EDITED_RATIO) };
      await platform.plane.kube.patch(refOf(name), { spec });
      await untilStored(platform, name, EDITED_RATIO, 10);
    });
    latencies.push(1000 * seconds);
    // More calls follow as the children report, and would compete with the next edit.
    let seen = -1;
    await waitFor({ seconds: 3, pauseMs: 500 }, () => {
      const isQuiet = seen === platform.proxy.calls;
      seen = platform.proxy.calls;
      return isQuiet;
    });
  }
  const [p50, max] = [0.5, 1].map((share) => percentile(latencies, share).toFixed(0));
  row(`${namespaces.length} edits, each until in Cortex`, `p50 ${p50} ms, max ${max} ms`);
}

async function measureCompositionChange(
  platform: Platform,
  namespaces: string[],
  row: Row,
): Promise<void> {
  const window = await observe(platform, async () => {
    await platform.plane.kube.apply(compositionOf(CHANGED_LATENCY));
    for (const name of namespaces) await untilStored(platform, name, CHANGED_LATENCY, 200);
  });
  row('A Composition change, in Cortex', describe(window));
}

function describe({ seconds, calls, requests, writes }: Window): string {
  return `${seconds.toFixed(1)} s; ${calls} function calls, ${requests} requests, ${writes} of them writes`;
}

async function countLacking({ plane }: Platform, condition: string): Promise<number> {
  const all = await plane.kube.list(XR.apiVersion, XR.kind);
  return all.filter((xr) => findCondition(xr, condition)?.status !== 'True').length;
}

function untilStored(
  { cortex }: Platform,
  namespace: string,
  value: number,
  pauseMs: number,
): Promise<void> {
  return until(`${namespace} has ${value} in Cortex`, { seconds: 600, pauseMs }, async () => {
    const headers = { 'x-scope-orgid': namespace };
    const { body } = await send(cortex.url, httpPackPath(namespace), { headers });
    return body.includes(String(value));
  });
}

interface Patience {
  readonly seconds: number;
  readonly pauseMs: number;
}
type Check = () => boolean | Promise<boolean>;

async function until(what: string, patience: Patience, holds: Check): Promise<void> {
  if (!(await waitFor(patience, holds)))
    throw new Error(`waited ${patience.seconds} s in vain until ${what}`);
}

/** False if time ran out. */
async function waitFor({ seconds, pauseMs }: Patience, holds: Check): Promise<boolean> {
  const deadline = performance.now() + seconds * 1000;
  while (!(await holds())) {
    if (performance.now() > deadline) return false;
    await sleep(pauseMs);
  }
  return true;
}
