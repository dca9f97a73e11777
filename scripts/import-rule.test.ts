import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';

const root = fileURLToPath(new URL('..', import.meta.url));

test.each([
  ['packages/formats', '@crossplane-cortex/api', false],
  ['packages/api', '@crossplane-cortex/formats', true],
  ['packages/api', '../../formats/src/index.ts', false],
  ['packages/provider-runtime', '@crossplane-cortex/cortex-client', false],
  ['packages/settings', '@crossplane-cortex/provider-runtime', false],
  ['packages/settings', '@crossplane-cortex/provider-runtime/policies', true],
  ['packages/program', '@crossplane-cortex/formats', false],
  ['packages/cli', '@crossplane-cortex/program', false],
  ['packages/cli', '@crossplane-cortex/program/flags', true],
  ['packages/provider', '@crossplane-cortex/testkit', false],
  ['packages/cli', '@crossplane-cortex/provider-runtime', false],
  ['functions/team-monitoring', '@crossplane-cortex/cortex-client', false],
])('the linter lets %s import %s: %s', (folder, source, isAllowed) => {
  const copy = mkdtempSync(join(tmpdir(), 'import-rule-'));
  cpSync(join(root, 'biome.json'), join(copy, 'biome.json'));
  mkdirSync(join(copy, folder, 'src'), { recursive: true });
  writeFileSync(join(copy, folder, 'src/probe.ts'), `export { name } from '${source}';\n`);
  const biome = join(root, 'node_modules/.bin/biome');
  const { status, stderr } = spawnSync(biome, ['lint', '--vcs-enabled=false', folder], {
    cwd: copy,
    encoding: 'utf8',
  });
  rmSync(copy, { recursive: true });
  expect([status === 0, stderr.includes('noRestrictedImports')]).toEqual([isAllowed, !isAllowed]);
});
