// Usage: bundle.mjs ENTRY OUTFILE. Builds one program that needs nothing but Node.
import { chmod, mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { build } from 'esbuild';

const [entry, outfile] = process.argv.slice(2);

const { outputFiles } = await build({
  entryPoints: [entry],
  outfile,
  write: false,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  conditions: ['crossplane-cortex-source'],
  loader: { '.yaml': 'text' },
  logLevel: 'warning',
  banner: {
    // Bundled CommonJS libraries call `require` for Node's own modules.
    js: [
      '#!/usr/bin/env node',
      "import { createRequire as __createRequire } from 'node:module';",
      'const require = __createRequire(import.meta.url);',
      // Node keeps quiet about what libraries deprecate only while they are in node_modules.
      'process.noDeprecation = true;',
    ].join('\n'),
  },
});

// Renamed into place, so that a program starting meanwhile never reads half a file.
const unfinished = `${outfile}.${process.pid}`;
await mkdir(dirname(outfile), { recursive: true });
await writeFile(unfinished, outputFiles[0].contents);
await chmod(unfinished, 0o755);
await rename(unfinished, outfile);
