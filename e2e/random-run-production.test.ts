import { canStartProductionCortex } from '@crossplane-cortex/testkit';
import { describe } from '@jest/globals';
import { testRandomRuns } from './random-run/suite.ts';

(canStartProductionCortex() ? describe : describe.skip)(
  'with a ruler and an Alertmanager killed, the store down and limits lowered',
  () => testRandomRuns({ cortex: 'production', seeds: [1], steps: 400, stepMs: 80 }),
);
