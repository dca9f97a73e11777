import type { ReceiverFault } from '@crossplane-cortex/api';
import { LIMITS, receiversUsing } from '@crossplane-cortex/formats';
import { type SecretRequest, SetupError } from '@crossplane-cortex/settings';
import type { SecretValue } from '../../connection/secret-value.ts';
import { nextTurn } from './next-turn.ts';
import type { AlertmanagerConfig } from './resource.ts';

/** Why a receiver cannot be written. What runs in its place depends on the stored document. */
export type ReceiverProblem = Omit<ReceiverFault, 'fallback'>;

/** Status lists each problem, and there is one for each receiver and each variable that it lacks. */
const MOST_PROBLEM_CHARACTERS = 128 * 1024;

/** Throws SetupError for a Secret that cannot be read, unless that only leaves receivers behind. */
export async function readVariables(
  { metadata, spec: { forProvider } }: AlertmanagerConfig,
  isolatesReceivers: boolean,
  read: (request: SecretRequest) => Promise<SecretValue>,
): Promise<{ variables: Map<string, SecretValue>; problems: ReceiverProblem[] }> {
  const variables = new Map<string, SecretValue>();
  const problems: ReceiverProblem[] = [];
  let [valueCharacters, problemCharacters] = [0, 0];
  let usersOf: ReturnType<typeof receiversUsing> | undefined;
  for (const [index, { name, secretKeyRef: ref }] of (forProvider.variables ?? []).entries()) {
    const field = `spec.forProvider.variables[${index}].secretKeyRef`;
    try {
      const value = await read({ ref, readerNamespace: metadata.namespace, field });
      variables.set(name, value);
      valueCharacters += value.text.length;
    } catch (error) {
      if (!(error instanceof SetupError && isolatesReceivers)) throw error;
      await nextTurn();
      usersOf ??= receiversUsing(forProvider);
      const receivers = usersOf(name);
      if (!receivers) throw error;
      for (const receiver of receivers) {
        problemCharacters += receiver.length + name.length + error.problem.length;
        if (problemCharacters > MOST_PROBLEM_CHARACTERS) throw error;
        problems.push({ receiver, variable: name, message: error.problem });
      }
    }
    // Each value is held in memory, even one that the config never uses.
    if (valueCharacters > LIMITS.partCharacters) {
      const problem = `with this one, the variables' values have more than ${LIMITS.partCharacters} characters; use fewer or shorter ones [limit-exceeded]`;
      throw new SetupError('SecretUnavailable', problem, { field });
    }
  }
  return { variables, problems };
}
