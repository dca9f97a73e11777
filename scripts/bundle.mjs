// Usage: bundle.mjs ENTRY OUTFILE. Builds one program that needs nothing but Node.
import { chmod, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { build } from 'esbuild';

const [entry, outfile] = process.argv.slice(2);

// zod's `z` is one object that holds all of it, with every locale, and esbuild cannot prune that.
// Of the same names as a namespace it keeps only what is used.
const pruneZod = {
  name: 'prune-zod',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      const contents = source.replace(/^import \{ z \} from 'zod';$/m, "import * as z from 'zod';");
      return { contents, loader: 'ts' };
    });
  },
};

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
  plugins: [pruneZod],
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

// V8 stores the whole source in two bytes a character if one needs them. esbuild escapes strings
// and names, but not regular expressions and licence comments, where an escape means the same.
// It would not in a String.raw template, so keep those to ASCII.
const ascii = outputFiles[0].text.replace(
  /[\u0080-\uffff]/g,
  (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
);

// Renamed into place, so that a program starting meanwhile never reads half a file.
const unfinished = `${outfile}.${process.pid}`;
await mkdir(dirname(outfile), { recursive: true });
await writeFile(unfinished, ascii);
await chmod(unfinished, 0o755);
await rename(unfinished, outfile);
