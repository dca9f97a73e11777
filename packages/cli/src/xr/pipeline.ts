import type { CheckOptions, Finding } from '@crossplane-cortex/formats';
import {
  type Child,
  type Expansion,
  expand,
  type RawRequest,
} from '@crossplane-cortex/function-team-monitoring';
import type { Resource } from '../input/resources.ts';
import { locate, type Remark } from '../report/remark.ts';
import { checkResource } from '../validate/manifests.ts';
import { type Composite, compositeOf } from './composite.ts';
import { type Composition, locateInStep, type Step } from './composition.ts';
import type { Library } from './library.ts';

const CONTEXT_ADVICE = "give the pipeline's context with --context-values or --context-files";

interface StepRun extends Expansion {
  readonly step: Step;
  readonly request: RawRequest;
}

/** What came of taking one XR through its Composition. */
export interface Rendering {
  readonly xr: Resource;
  readonly composite: Composite;
  readonly composition: Composition;
  readonly runs: readonly StepRun[];
  /** Absent if a step failed. */
  readonly children?: readonly Child[];
  /** At their places in the XR. */
  readonly ofXr: readonly Remark[];
  /** At their places in the Composition. */
  readonly ofInput: readonly Remark[];
  /** There too, about expressions that need a context where none was given. */
  readonly ofContext: readonly Remark[];
}

interface RenderOptions extends CheckOptions {
  /** How the command takes a Composition, such as "with --composition". */
  readonly how: string;
  readonly observed?: Readonly<Record<string, unknown>>;
}

export function renderXr(
  xr: Resource,
  composition: Composition,
  library: Library,
  options: RenderOptions,
): Rendering {
  const composite = compositeOf(xr, library.definitions);
  const runs: StepRun[] = [];
  const desired = new Map<string, Child>();
  for (const step of composition.steps) {
    // What an earlier step desires is that step's.
    const rest = Object.entries(options.observed ?? {}).filter(([key]) => !desired.has(key));
    const { context } = library;
    const request = {
      xr: composite,
      input: step.input,
      context,
      observed: Object.fromEntries(rest),
    };
    const expansion = expand(request, { cortexMinor: options.cortexMinor });
    runs.push({ ...expansion, step, request });
    for (const child of expansion.children ?? []) desired.set(child.key, child);
  }
  const isBundled = library.bundled.includes(composition);
  const ofFunction = runs
    .flatMap(({ findings }) => findings.filter((each) => !isInInput(each)))
    .map((each) => (isBundled ? blameBundled(each, options.how) : each))
    .map((each) => locate(xr.document, each));
  return {
    xr,
    composite,
    composition,
    runs,
    children: runs.every(({ children }) => children) ? [...desired.values()] : undefined,
    ofXr: joined(
      checkResource(xr, options) ?? xr.misreadings.map((each) => locate(xr.document, each)),
      ofFunction,
    ),
    ...inComposition(composition, runs, Object.keys(library.context).length > 0),
  };
}

function isInInput({ path }: Finding): boolean {
  return path[0] === 'input';
}

function inComposition(
  composition: Composition,
  runs: readonly StepRun[],
  hasContext: boolean,
): Pick<Rendering, 'ofInput' | 'ofContext'> {
  const ofInput: Remark[] = [];
  const ofContext: Remark[] = [];
  for (const { step, findings } of runs) {
    for (const finding of findings.filter(isInInput)) {
      const remark = locateInStep(composition, step, finding);
      if (hasContext || !missesContext(step, finding)) ofInput.push(remark);
      else
        ofContext.push({
          ...remark,
          code: 'needs-context',
          message: `${remark.message}; ${CONTEXT_ADVICE}`,
        });
    }
  }
  return { ofInput, ofContext };
}

function missesContext({ input }: Step, { path, code }: Finding): boolean {
  if (code !== 'cel-missing-key') return false;
  let value: unknown = { input };
  for (const name of path) value = new Map(Object.entries(value ?? {})).get(String(name));
  return /\$\{.*(?<![\w.])context\b/s.test(String(value));
}

function blameBundled(finding: Finding, how: string): Finding {
  if (finding.code !== 'unknown-pack' && finding.code !== 'not-in-pack') return finding;
  const advice = `this is the bundled Composition, so if yours has it, give yours ${how}`;
  return { ...finding, message: `${finding.message} (${advice})` };
}

/** The function repeats the API server's checks, since it cannot count on them. */
function joined(ofManifest: readonly Remark[], ofFunction: readonly Remark[]): Remark[] {
  const faulted = new Set(
    ofManifest.filter(({ severity }) => severity === 'error').map(({ path }) => path),
  );
  const isRepeat = ({ severity, path }: Remark): boolean =>
    severity === 'error' &&
    (faulted.has(path) || faulted.has(path.replace(/(?<=\bmetadata)\.name$/, '')));
  return [...ofManifest, ...ofFunction.filter((each) => !isRepeat(each))];
}
