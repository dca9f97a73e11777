// recorded/ has one file for each version of Cortex, with a line for each input.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Input } from './inputs.ts';

export type Verdict = 'accepted' | 'refused';

const FOLDER = new URL('recorded/', import.meta.url);
const fileFor = (version: string) => new URL(`${version}.txt`, FOLDER);

export const recordedVersions = () => readdirSync(FOLDER).map((name) => name.replace(/\.txt$/, ''));

/** By the hash of the input. */
export function readVerdicts(version: string): Map<string, Verdict> {
  const lines = readFileSync(fileFor(version), 'utf8').matchAll(/^(\w+) (accepted|refused) /gm);
  return new Map([...lines].map(([, hash, verdict]) => [hash, verdict]));
}

export function writeVerdicts(version: string, verdicts: [Input, Verdict][]) {
  // The start of the name is there for whoever reads a diff.
  const lines = verdicts.map(([{ hash, name }, verdict]) =>
    `${hash} ${verdict} ${[...name].slice(0, 60).join('')}`.trimEnd(),
  );
  writeFileSync(fileFor(version), `${lines.join('\n')}\n`);
}
