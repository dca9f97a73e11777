import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryPath } from '@crossplane-cortex/testkit';

export const THIS_CHECKOUT = repositoryPath();
export const RECORDS = repositoryPath('e2e/released');

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

export const subfolders = (folder: string) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

/** Every release that today's build must stay compatible with. */
export const releases = subfolders(RECORDS).map((name) => ({ name, folder: join(RECORDS, name) }));
