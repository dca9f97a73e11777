import type { CheckOptions } from '@crossplane-cortex/formats';
import { z } from 'zod';
import { childOf, describeResource, type Resource } from '../input/resources.ts';
import type { Io } from '../io.ts';
import { hasErrors } from '../report/formats.ts';
import { distinct, findingKey, locate, type Remark } from '../report/remark.ts';
import type { Progress } from '../terminal.ts';
import { checkComposition } from './check-composition.ts';
import { chooseComposition } from './choose.ts';
import { KEY_ANNOTATION } from './composite.ts';
import { type Composition, composes, describeSkipped, NO_STEP } from './composition.ts';
import type { XrFlags } from './flags.ts';
import { type Library, readLibrary } from './library.ts';
import { type Rendering, renderXr } from './pipeline.ts';

const HOW = 'with --composition';

/** All that `render` prints of an XR's spec. Its composed resources follow it. */
const renderedStub = z.strictObject({
  crossplane: z.strictObject({ resourceRefs: z.array(z.unknown()).min(1) }),
});

/** What becomes of the XRs and Compositions among a command's inputs. */
export interface Composed {
  /** The inputs, and the children of the valid XRs among them. */
  readonly resources: readonly Resource[];
  /** Of the valid XRs. */
  readonly renderings: readonly Rendering[];
  /** The inputs that have been checked, with all that there is to say of them. */
  readonly checked: ReadonlySet<Resource>;
  readonly remarks: readonly Remark[];
  /** Errors that say why an XR, which may well be valid, could not be rendered. */
  readonly doubts: readonly Remark[];
  /** The XRs that gave no children. */
  readonly unrendered: readonly Resource[];
  readonly notes: readonly string[];
}

export async function compose(
  inputs: readonly Resource[],
  flags: XrFlags & CheckOptions,
  io: Io,
  progress: Progress,
): Promise<Composed> {
  const library = await readLibrary(inputs, flags, io);
  const options = { cortexMinor: flags.cortexMinor, how: HOW };
  const all: Rendering[] = [];
  const doubts = new Map<Resource, Remark>();
  for (const xr of inputs.filter(({ spec }) => !renderedStub.safeParse(spec).success)) {
    const choice = chooseComposition(xr, library, HOW);
    if (!choice) continue;
    progress(`rendering ${describeResource(xr)}`);
    if ('doubt' in choice) doubts.set(xr, locate(xr.document, choice.doubt));
    else all.push(renderXr(xr, choice.composition, library, options));
  }
  const ours = [...library.named, ...library.found].filter(({ steps }) => steps.length > 0);
  const ofCompositions = ours.flatMap((each) => checkComposition(each, options));
  const renderings = all.filter(
    ({ children, ofXr, ofInput }) => children && !hasErrors([...ofXr, ...ofInput]),
  );
  return {
    resources: withChildren(inputs, renderings),
    renderings,
    checked: new Set([...all.map(({ xr }) => xr), ...ours.map(({ resource }) => resource)]),
    remarks: distinct([
      ...library.remarks,
      ...ofCompositions,
      ...all.flatMap(({ ofXr }) => ofXr),
      ...byXr(all, 'ofInput', ofCompositions),
    ]),
    doubts: [...doubts.values(), ...byXr(all, 'ofContext', ofCompositions)],
    unrendered: [
      ...doubts.keys(),
      ...all.flatMap((each) => (renderings.includes(each) ? [] : each.xr)),
    ],
    notes: [...notesOn(library, all, inputs)],
  };
}

/** What only some XRs bring out in a Composition is said once, with their names. */
function byXr(
  all: readonly Rendering[],
  field: 'ofInput' | 'ofContext',
  known: readonly Remark[],
): Remark[] {
  const groups = new Map<string, { remark: Remark; xrs: Set<Resource> }>();
  for (const rendering of all) {
    for (const remark of rendering[field]) {
      const group = groups.get(findingKey(remark)) ?? { remark, xrs: new Set() };
      groups.set(findingKey(remark), group);
      group.xrs.add(rendering.xr);
    }
  }
  for (const remark of known) groups.delete(findingKey(remark));
  return [...groups.values()].map(({ remark, xrs }) => {
    const [first, ...rest] = [...xrs].map(describeResource);
    const names = rest.length > 0 ? `${first} and ${rest.length} more` : first;
    return { ...remark, message: `${remark.message} (for ${names})` };
  });
}

function withChildren(inputs: readonly Resource[], renderings: readonly Rendering[]): Resource[] {
  const composed = renderings.flatMap(({ xr, children = [] }) =>
    children.map(({ resource }) => childOf(xr, JSON.parse(JSON.stringify(resource)))),
  );
  // An earlier rendering, or a copy from the cluster, is the same resource and no rival.
  const names = new Set(composed.map(describeResource));
  const isSuperseded = (each: Resource): boolean =>
    KEY_ANNOTATION in each.metadata.annotations && names.has(describeResource(each));
  return [...inputs.filter((each) => !isSuperseded(each)), ...composed];
}

function* notesOn(
  { named }: Library,
  all: readonly Rendering[],
  inputs: readonly Resource[],
): Generator<string> {
  const nameOf = ({ resource }: Composition): string => describeResource(resource);
  for (const composition of new Set(all.map((each) => each.composition))) {
    for (const step of composition.otherSteps) {
      yield `${nameOf(composition)}: ${describeSkipped(step)}`;
    }
  }
  for (const composition of named) {
    if (composition.steps.length === 0) yield `${nameOf(composition)} ${NO_STEP}`;
    else if (!inputs.some((each) => composes(composition, each))) {
      yield `${nameOf(composition)} is not used, since no input is a ${composition.type.kind}`;
    }
  }
}
