import { testRandomRuns } from './random-run/suite.ts';

testRandomRuns({ seeds: [1, 2, 3], steps: 200, stepMs: 40 });
