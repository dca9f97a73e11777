import { setFlagsFromString } from 'node:v8';
import bundledComposition from '../../../compositions/team-monitoring/composition.yaml';
import manifest from '../package.json' with { type: 'json' };
import { describeError, EXIT, systemErrorCode } from './io.ts';
import { run } from './run.ts';

// A run is too short to earn back what V8 spends on compiling large inlined functions.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');

process.stdout.on('error', (error) => {
  // The reader has seen enough, as with `| head`.
  if (systemErrorCode(error) === 'EPIPE') return;
  process.stderr.write(`error: cannot write the output: ${describeError(error)}\n`);
  process.exitCode = EXIT.failure;
});
process.stderr.on('error', () => undefined);

const exitCode = await run(process.argv.slice(2), {
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  stderr: process.stderr,
  env: process.env,
  cwd: process.cwd(),
  version: manifest.version,
  bundledComposition,
});
// Not process.exit, which would cut off what a pipe has not taken yet.
process.exitCode ??= exitCode;
