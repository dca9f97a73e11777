import { manifestOfInput, OVERSIZED_INPUTS } from '@crossplane-cortex/testkit';
import { expect, test } from '@jest/globals';
import { cli } from './support.ts';

const annotations = { 'cortexmetrics.io/skip-validation': 'true' };

test.each(OVERSIZED_INPUTS)('validate refuses $name, with one finding', async (input) => {
  const manifest = manifestOfInput(input, { name: 'large', namespace: 'large', annotations });
  const files = { 'large.yaml': JSON.stringify(manifest, undefined, 1) };
  const { code, stdout } = await cli(['validate', '--output=json', 'large.yaml'], { files });
  const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'error');
  expect(code).toBe(1);
  expect(errors).toMatchObject([{ code: 'limit-exceeded' }]);
  expect(`${errors[0].path}: ${errors[0].message}`).toMatch(input.refusal);
});

test('render prints nothing of an XR that Crossplane would not take', async () => {
  const input = OVERSIZED_INPUTS.find(({ refusal }) => refusal.source.includes('4 MiB'));
  const manifest = manifestOfInput(input, { name: 'large', namespace: 'large' });
  const files = { 'xr.yaml': JSON.stringify(manifest) };
  expect(await cli(['render', 'xr.yaml'], { files })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/split it into several resources/),
  });
});
