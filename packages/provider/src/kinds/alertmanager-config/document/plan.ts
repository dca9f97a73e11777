import { isDeepStrictEqual } from 'node:util';
import { type Assembly, compareText, scopeKey } from '@crossplane-cortex/formats';
import type { Author } from '../../../ownership/situation.ts';
import { authorOf, type Change, holdsChange, type ReadableDocument, storedPart } from './parts.ts';

/** What a resource that owns a scope wants there. */
export interface Member extends Change {
  /** If Cortex refuses the part, it is written without the receivers that are at fault. */
  readonly isolatesReceivers?: boolean;
  /**
   * Present if the resource has asked for a write. `seenAuthor` wrote the document that it saw,
   * and that it was allowed to write over.
   */
  readonly request?: { readonly seenAuthor: Author | undefined };
}

export interface DocumentPlan<Planned extends Member> {
  /** The stored parts, of which those that no change names are copied. */
  readonly start: Assembly;
  /** What to write, the base first. Empty where no write is needed. */
  readonly changes: readonly Planned[];
  /** The document is hand-made, so only a write that has a base may replace it. */
  readonly needsBase: boolean;
  /** Requests that Cortex already holds. */
  readonly held: readonly Planned[];
  /** Requests that must be decided anew, because someone else has written the document since. */
  readonly outdated: readonly Planned[];
}

/** Plans one write of a tenant's document. */
export function planDocument<Planned extends Member>(
  stored: ReadableDocument | undefined,
  members: readonly Planned[],
  cluster: string,
): DocumentPlan<Planned> {
  const requests = members.filter(({ request }) => request);
  // Another cluster's parts are kept. A hand-made document has none.
  const { parts, global } = stored?.kind === 'ours' ? stored : { parts: [], global: undefined };
  const noWrite = {
    start: { cluster, parts, global },
    needsBase: stored?.kind === 'foreign',
    changes: [],
    held: [],
    outdated: [],
  };

  const author = stored && authorOf(stored, cluster);
  const mayWrite =
    !author ||
    author.type === 'ThisCluster' ||
    requests.some(({ request }) => isDeepStrictEqual(request?.seenAuthor, author));
  if (!mayWrite) return { ...noWrite, outdated: requests };

  const held = requests.filter((member) => holdsChange(stored, member, cluster));
  if (held.length === requests.length) return { ...noWrite, held };

  // When Cortex has lost the document, the first resource to notice asks for a write. A document
  // with only its part would drop every other team's alerts, so all missing parts go with it.
  const missing = members.filter(({ request, scope }) => !request && !storedPart(stored, scope));
  // A request has the last word on its scope.
  const byScope = new Map([...missing, ...requests].map((each) => [scopeKey(each.scope), each]));
  const changes = [
    ...missing.filter((each) => byScope.get(scopeKey(each.scope)) === each),
    ...requests,
  ]
    .filter((member) => !held.includes(member))
    // The base's key is empty. It goes first because fragments may need its `global`.
    .sort((left, right) => compareText(scopeKey(left.scope), scopeKey(right.scope)));
  return { ...noWrite, held, changes };
}
