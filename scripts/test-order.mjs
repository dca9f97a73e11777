import Sequencer from '@jest/test-sequencer';

/**
 * On a new machine jest knows no durations, and takes small files for quick ones. An end-to-end test
 * that started last would leave the other worker idle, so those go first.
 */
export default class EndToEndFirst extends Sequencer {
  async sort(tests) {
    const isEndToEnd = ({ path }) => Number(path.includes('/e2e/'));
    return (await super.sort(tests)).sort((left, right) => isEndToEnd(right) - isEndToEnd(left));
  }
}
