import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostBase, pullBase } from './base.ts';
import { installFiles, PACKAGES, referenceOf } from './contents.ts';
import { crane } from './crane.ts';
import { parseFlags } from './flags.ts';
import { imagesOf } from './images.ts';
import { writeLayout } from './layout.ts';

const flags = parseFlags(process.argv);

try {
  const bases = flags.base === 'host' ? [await hostBase()] : pullBase(flags.base, flags.platforms);
  for (const subject of PACKAGES) {
    const folder = join(flags.output, subject.name);
    const digest = writeLayout(folder, await imagesOf(subject, flags, bases));
    const reference = referenceOf(subject, flags);
    if (flags.push) crane('push', folder, reference);
    console.log(`${flags.push ? 'Pushed' : `Wrote ${folder} for`} ${reference}@${digest}`);
  }
  for (const [name, text] of installFiles(flags)) {
    writeFileSync(join(flags.output, name), text);
    console.log(`Wrote ${join(flags.output, name)}`);
  }
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
