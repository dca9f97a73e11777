import { createHmac } from 'node:crypto';
import {
  canIsolateReceivers,
  canonicalContent,
  checkFilledSize,
  describeFindings,
  keepReceivers,
  nestFindings,
  type Part,
  renderPart,
  wordsWithShortValues,
} from '@crossplane-cortex/formats';
import { keyOf, type Secrets, type Subscriber } from '@crossplane-cortex/provider-runtime';
import { SetupError } from '@crossplane-cortex/settings';
import { readSecretValue } from '../../connection/secret-value.ts';
import { hashDuration } from '../../target/metrics.ts';
import { nextTurn } from './next-turn.ts';
import type { AlertmanagerConfig } from './resource.ts';
import { type ReceiverProblem, readVariables } from './variables.ts';

/** A spec with its variables filled in. The part and the values are credentials. */
export interface Rendered {
  /** A receiver that has a problem has only its name here. */
  readonly part: Part;
  readonly variableValues: readonly string[];
  readonly hash: string;
  readonly isolatesReceivers: boolean;
  readonly problems: readonly ReceiverProblem[];
}

/**
 * The spec must have no blocking finding. Throws SetupError where a Secret cannot be read, unless
 * the resource isolates its receivers and nothing else needs it.
 */
export async function renderResource(
  resource: AlertmanagerConfig,
  secrets: Secrets,
  subscriber: Subscriber,
): Promise<Rendered> {
  const { metadata } = resource;
  const { forProvider } = resource.spec;
  await nextTurn();
  const isolatesReceivers =
    Boolean(forProvider.isolateReceivers) && canIsolateReceivers(forProvider);
  const { variables, problems } = await readVariables(resource, isolatesReceivers, (request) =>
    readSecretValue(secrets, request, subscriber),
  );
  const values = new Map([...variables].map(([name, { text }]) => [name, text]));
  const tooLarge = checkFilledSize(forProvider, values);
  if (tooLarge) {
    const problem = describeFindings(nestFindings(['spec', 'forProvider'], [tooLarge]));
    throw new SetupError('SecretUnavailable', `nothing was sent to Cortex: ${problem}`);
  }
  await nextTurn();
  const filled = renderPart(keyOf(metadata), forProvider, values);
  const part = keepReceivers(
    filled,
    problems.map(({ receiver }) => receiver),
  );
  await nextTurn();
  const endHash = hashDuration.startTimer({ kind: 'AlertmanagerConfig' });

  // The hash goes into status, where anyone could test guesses of a value against a plain hash.
  // So it is keyed by the Secrets' UIDs, which only those who may read the Secrets know.
  const key = [...variables.values()].map(({ secretUid }) => secretUid).join();
  const hash = createHmac('sha256', key).update(canonicalContent(part)).digest('hex').slice(0, 32);
  endHash();
  await nextTurn();
  const variableValues = [...values.values(), ...wordsWithShortValues(forProvider, values)];
  return { part, variableValues, hash, problems, isolatesReceivers };
}
