import { testRandomRuns } from './random-run/suite.ts';

testRandomRuns({ seeds: [1, 2, 3], steps: 160, stepMs: 40 });
