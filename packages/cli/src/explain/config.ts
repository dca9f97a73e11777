import { type AlertmanagerDocument, dispatcherOf } from '@crossplane-cortex/formats';
import { concealerOf } from '../alerting/conceal.ts';
import { authorsIn } from '../alerting/names.ts';
import type { InputPart } from '../alerting/parts.ts';
import { routingOf } from '../alerting/routing.ts';
import type { Config } from './steps.ts';

/** The config as it is once the files are applied. Undefined if there is none even then. */
export function configOfFiles(
  inputs: readonly InputPart[],
  stored?: AlertmanagerDocument,
): Config | undefined {
  const routing = routingOf(inputs, stored);
  if (!routing) return undefined;
  const dispatcher = dispatcherOf(routing.config);
  const conceal = concealerOf(routing, dispatcher);
  return { routing, dispatcher, conceal, authorOf: authorsIn(routing, inputs) };
}

/** The config as Cortex holds it. The files only say what its parts are called, and what is secret. */
export function storedConfig(
  stored: AlertmanagerDocument | undefined,
  inputs: readonly InputPart[],
  ofFiles: Config | undefined,
): Config | undefined {
  if (inputs.length === 0 || !ofFiles) return ofFiles;
  const routing = routingOf([], stored);
  if (!routing) return undefined;
  const dispatcher = dispatcherOf(routing.config);
  return { routing, dispatcher, conceal: ofFiles.conceal, authorOf: authorsIn(routing, inputs) };
}
