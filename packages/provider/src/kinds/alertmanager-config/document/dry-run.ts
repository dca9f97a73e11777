import {
  type AlertmanagerDocument,
  type Assembly,
  mergeDocument,
  type Part,
  renderPart,
} from '@crossplane-cortex/formats';
import { halves } from './subsets.ts';

// Cortex has no dry run. But it checks template files last, so a document with a bad one goes through
// every other check, and is then refused. That shows what Cortex fails on, and stores nothing.

/** Either fault is enough: the file's name holds a path, and its text does not parse. */
const NEVER_ACCEPTED = renderPart(
  'dry-run',
  {
    scope: { crossplane_cortex: 'dry-run' },
    alertmanagerConfig: 'route: {receiver: none}\nreceivers: [{name: none}]',
    templateFiles: { 'never/stored': '{{ end }}' },
  },
  new Map(),
);

/** Each failure is slow, with its retries. The parts that are not found by then follow later. */
const MOST_FAILURES = 24;

export function dryRunDocument(assembly: Assembly): AlertmanagerDocument {
  return mergeDocument({ ...assembly, parts: [...assembly.parts, NEVER_ACCEPTED] });
}

/**
 * The parts on which Cortex fails: twice running, between two dry runs that it answers. An outage
 * gives none. Where a `known` one is still there, that is enough. `fails` makes one dry run.
 */
export async function findFailingParts(
  assembly: Assembly,
  known: readonly Part[],
  fails: (assembly: Assembly) => Promise<boolean>,
): Promise<Part[]> {
  const found = assembly.parts.filter((part) => known.includes(part));
  if (found.length > 0 || assembly.parts.length === 0) return found;
  let failures = 0;
  const search = async (parts: readonly Part[], beside: Assembly): Promise<void> => {
    const [first] = parts;
    const trial = { ...beside, parts: [...beside.parts, ...parts] };
    if (!first || failures >= MOST_FAILURES || !(await fails(trial))) return;
    failures++;
    if (parts.length > 1) {
      for (const half of halves(parts)) await search(half, beside);
    } else if ((await fails(trial)) && !(await fails(beside))) found.push(first);
    else failures = MOST_FAILURES;
  };

  const base = assembly.parts.filter(({ scope }) => !scope);
  const empty = { ...assembly, parts: [], global: base.length > 0 ? undefined : assembly.global };
  if (await fails(empty)) return [];
  // Fragments may need the base's `global`, so they are tried beside it, and only if it is sound.
  await search(base, empty);
  const fragments = assembly.parts.filter(({ scope }) => scope);
  if (found.length === 0) await search(fragments, { ...empty, parts: base });
  return found;
}
