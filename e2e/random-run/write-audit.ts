import { expect } from '@jest/globals';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';

/** A document of this size is far from any that the provider could not read back. */
const MOST_DOCUMENT_BYTES = 8 * 2 ** 20;

/** Whether a group's name, a matcher or a URL is the hostile team's own. */
export const isHostile = (text: string) => text.includes('hostile');

/** Each webhook of a well-behaved team, with the place whose route leads to it: `base`, or a team. */
export function webhooksByPlace({ route, receivers } = {}): [place: string, url: string][] {
  return [route ?? [], route?.routes ?? []].flat().flatMap(({ receiver, matchers }) => {
    if (matchers?.some(isHostile)) return [];
    const url = receivers.find(({ name }) => name === receiver).webhook_configs?.[0].url;
    return url ? [[matchers?.[0].slice('team="'.length, -1) ?? 'base', url]] : [];
  });
}

/**
 * Judges each write to one tenant of the random run by what its user had done until then. Each edit
 * has its own mark, `m<step>`, as an alert's name or at the end of a webhook's URL. Report a step
 * before taking it, and check the requests so far before that.
 */
export class WriteAudit {
  readonly #edits = new Map<string, { place: string; name: string }>();
  /** By place, the resource that the user wants there now. */
  readonly #wanted = new Map<string, string>();
  /** The places whose wanted resource has been Ready. Until then the provider has promised nothing. */
  readonly #promised = new Set<string>();
  /** The parts that were wiped, and that no read has shown since. */
  readonly #lost = new Set<string>();
  readonly #lastStepSent = new Map<string, number>();

  applied(place: string, name: string, mark: string) {
    this.#edits.set(mark, { place, name });
    this.#wanted.set(place, name);
  }

  deleted(place: string) {
    this.#wanted.delete(place);
    this.#promised.delete(place);
    this.#lost.delete(place);
  }

  /** Lets the document come back part by part. Without this, it must come back whole. */
  lostDocument() {
    for (const place of this.#wanted.keys()) if (!place.startsWith('g')) this.#lost.add(place);
  }

  get awaitsDocument() {
    return this.#lost.size > 0;
  }

  sawDocument(config: object) {
    for (const [place] of webhooksByPlace(config)) this.#lost.delete(place);
  }

  becameReady(name: string) {
    for (const [place, wanted] of this.#wanted) if (wanted === name) this.#promised.add(place);
  }

  check({ method, path, body }) {
    if (method === 'GET') return;
    if (path === '/api/v1/alerts') this.#checkDocument(method === 'POST' && body);
    else if (isHostile(method === 'POST' ? load(body).name : path)) return;
    else if (method === 'POST') this.#checkGroup(load(body));
    else this.#checkDeletedGroup(path.slice('/api/v1/rules/ns/'.length));
  }

  /** No write of the document, and no delete, leaves out a part that has been Ready and is still wanted. */
  #checkDocument(body: string | false) {
    if (body) expect(body.length).toBeLessThan(MOST_DOCUMENT_BYTES);
    // A dry run has a template with a path in its name, which the contract suite shows to be refused.
    if (body && Object.keys(load(body).template_files).some((name) => name.includes('/'))) return;
    const config = body && load(load(body).alertmanager_config, { schema: FAILSAFE_SCHEMA });
    const parts = config ? webhooksByPlace(config) : [];
    const promised = [...this.#promised].filter(
      (place) => !place.startsWith('g') && !this.#lost.has(place),
    );
    expect(parts.map(([place]) => place)).toEqual(expect.arrayContaining(promised));
    for (const [place, url] of parts) {
      const mark = url.split('/').at(-1);
      // Another resource's write may copy a part that was changed from outside.
      if (!mark.startsWith('outside')) this.#checkOrigin(place, mark);
    }
  }

  /** A group never goes back to an earlier edit of its resource. */
  #checkGroup({ name: place, rules: [{ alert: mark }] }) {
    const name = this.#checkOrigin(place, mark);
    const step = Number(mark.slice(1));
    expect(step).toBeGreaterThanOrEqual(this.#lastStepSent.get(name) ?? 0);
    this.#lastStepSent.set(name, step);
  }

  #checkDeletedGroup(place: string) {
    expect([...this.#edits.values()].map((edit) => edit.place)).toContain(place);
    expect([...this.#promised]).not.toContain(place);
  }

  /** Only what this tenant's user asked for at a place is written there. Returns the resource's name. */
  #checkOrigin(place: string, mark: string) {
    const edit = this.#edits.get(mark);
    expect({ mark, place: edit?.place }).toEqual({ mark, place });
    return edit.name;
  }
}
