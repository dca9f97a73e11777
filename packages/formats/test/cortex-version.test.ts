import { expect, test } from '@jest/globals';
import { isSupportedCortex, OLDEST_CORTEX_VERSION } from '../src/index.ts';

test.each([
  ['1.16.1', false],
  ['v1.9.0', false],
  ['1.16.0-rc.1', false],
  ['1.16.0+build.5', false],
  [OLDEST_CORTEX_VERSION, true],
  ['1.17.0-rc.0', true],
  ['1.100.0', true],
  ['2.0.0', true],
  ['2.1.16', true],
  ['master-1a2b3c4', true],
  ['', true],
])('whether Cortex %j is supported is %s', (version, isSupported) => {
  expect(isSupportedCortex(version)).toBe(isSupported);
});
