import { isDeepStrictEqual } from 'node:util';
import type { CortexClient } from '@crossplane-cortex/cortex-client';
import {
  type AlertmanagerDocument,
  isPlaceholder,
  type StoredDocument,
} from '@crossplane-cortex/formats';
import { perSession } from '../../../session/session.ts';
import { inSlices } from '../next-turn.ts';
import { takeApart } from './parts.ts';

/** A document as Cortex holds it, and taken apart. The placeholder has nothing to take apart. */
export interface KnownDocument {
  readonly text: AlertmanagerDocument;
  readonly stored: StoredDocument | undefined;
}

/**
 * `Blank` is a config of no text. Cortex stores one for a tenant that uses its fallback config, and
 * its filesystem store shows one in the middle of every write.
 */
export type DocumentReading = KnownDocument | 'Blank' | 'Absent';

/**
 * The latest document that any session has read or written in one tenant. A blank reading does not
 * replace it. It also spares taking the same text apart again, which is costly.
 */
export class DocumentMemory {
  #last: KnownDocument | undefined;
  /** Many sessions may read a new text before the first has taken it apart. */
  #latestSplit: { text: AlertmanagerDocument; known: Promise<KnownDocument> } | undefined;
  /** Numbers reads as they start and writes as they end, so a slow read hides nothing newer. */
  #sequence = 0;
  #lastSequence = 0;

  get last(): KnownDocument | undefined {
    return this.#last;
  }

  async read(client: CortexClient, signal: AbortSignal): Promise<DocumentReading> {
    const sequence = ++this.#sequence;
    const text = await client.getAlertmanagerConfig({ signal, includeBlank: true });
    if (text?.config === '') return 'Blank';
    const known = text && (await this.#takeApart(text));
    if (sequence > this.#lastSequence) [this.#last, this.#lastSequence] = [known, sequence];
    return known ?? 'Absent';
  }

  replace(known: KnownDocument | undefined): void {
    [this.#last, this.#lastSequence] = [known, ++this.#sequence];
  }

  async #takeApart(text: AlertmanagerDocument): Promise<KnownDocument> {
    if (this.#last && isSameText(this.#last.text, text)) return this.#last;
    if (this.#latestSplit && isSameText(this.#latestSplit.text, text))
      return this.#latestSplit.known;
    if (isPlaceholder(text)) return { text, stored: undefined };
    const split = { text, known: inSlices(takeApart(text)).then((stored) => ({ text, stored })) };
    this.#latestSplit = split;
    return split.known.finally(() => {
      if (this.#latestSplit === split) this.#latestSplit = undefined;
    });
  }
}

export function isSameText(left: AlertmanagerDocument, right: AlertmanagerDocument): boolean {
  return left.config === right.config && isDeepStrictEqual(left.templateFiles, right.templateFiles);
}

const memories = new Map<string, { readonly memory: DocumentMemory; sessions: number }>();

/** Shared by the sessions of one tenant at one address, for as long as any of them is open. */
export const documentMemory = perSession(({ clientOptions, signal }) => {
  const { endpoint, alertmanagerEndpoint = endpoint, paths, tenantId } = clientOptions;
  const key = JSON.stringify([alertmanagerEndpoint, paths?.alertmanager, tenantId]);
  const entry = memories.get(key) ?? { memory: new DocumentMemory(), sessions: 0 };
  if (signal.aborted) return entry.memory;
  memories.set(key, entry);
  entry.sessions++;
  signal.addEventListener('abort', () => {
    if (--entry.sessions === 0) memories.delete(key);
  });
  return entry.memory;
});
