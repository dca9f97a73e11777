import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Assembly,
  GROWTH_LIMITS,
  isWithin,
  mergeContent,
  mergeDocument,
  type Part,
  READ_LIMITS,
  splitDocument,
  writtenSize,
} from '@crossplane-cortex/formats';
import { largestParts } from './blame.ts';
import type { UnreadableFault } from './fault.ts';
import type { KnownDocument } from './memory.ts';
import { isSamePart, storedPart } from './parts.ts';

/**
 * Merges the parts, and proves that the result can be taken apart into the same ones again. A
 * document that could not would stop every later write. `current` is what it is to replace.
 */
export async function encodeDocument(
  assembly: Assembly,
  current: Assembly | undefined,
): Promise<KnownDocument | UnreadableFault> {
  const fault = unreadParts(assembly.parts) ?? tooLarge(assembly, current);
  if (fault) return fault;
  const text = mergeDocument(assembly);
  // Each step is long for a large document, so other work gets a turn in between.
  await nextTurn();
  const stored = splitDocument(text);
  await nextTurn();
  const changed = assembly.parts.filter((part) => {
    const read = storedPart(stored, part.scope);
    return read?.isUnread || !isSamePart(part, read);
  });
  if (stored.kind === 'ours' && stored.intact && changed.length === 0) return { text, stored };
  const problem =
    "it does not come apart into the same parts again, as when it nests too deeply or a base uses a fragment's prefix in a name";
  return { type: 'Unreadable', problem, culprits: changed };
}

export function unreadParts(parts: readonly Part[]): UnreadableFault | undefined {
  const culprits = parts.filter(({ isUnread }) => isUnread);
  if (culprits.length === 0) return undefined;
  return { type: 'Unreadable', problem: 'a stored part is too large to read', culprits };
}

function tooLarge(assembly: Assembly, current: Assembly | undefined): UnreadableFault | undefined {
  const size = writtenSize(mergeContent(assembly));
  if (isWithin(size, GROWTH_LIMITS)) return undefined;
  // The first release had no such limit, and a tenant that it left above it must go on working.
  const wasAbove = current && !isWithin(writtenSize(mergeContent(current)), GROWTH_LIMITS);
  const limits = wasAbove ? READ_LIMITS : GROWTH_LIMITS;
  if (isWithin(size, limits)) return undefined;
  const culprits = largestParts(assembly.parts, 1);
  const problem =
    `with aliases, variables and scopes written out it is too large (limit: ${limits.maxCharacters} characters ` +
    `and ${limits.maxNodes} YAML nodes); make its largest part smaller, which is that of ${culprits[0]?.owner}`;
  return { type: 'Unreadable', problem, culprits };
}
