import { expect, test } from '@jest/globals';
import { Reverts } from '../src/kinds/rule-group/reverts.ts';

const POLL_MS = 1000;

function afterRepairs(...versions: string[]) {
  let onChange: (...change) => void;
  const reverts = new Reverts(
    {
      onChange: (handler) => {
        onChange = handler;
      },
    },
    POLL_MS,
  );
  for (const each of versions) reverts.noteRepair('g', each, 0);
  const edit = () =>
    onChange('g', { metadata: { generation: 2 } }, { metadata: { generation: 1 } });
  return { reverts, edit };
}

test.each([
  [['a', 'a'], undefined],
  [['a', 'a', 'b'], undefined],
  [['a', 'a', 'a'], 4 * POLL_MS],
  [['a', 'a', 'a', 'a'], 8 * POLL_MS],
  [Array(40).fill('a'), 30 * 60_000],
])('case %#: only the same repair, made again and again, has to wait', (versions, waitMs) => {
  expect(afterRepairs(...versions).reverts.contestOf('g', 0)?.waitMs).toBe(waitMs);
});

test('a contest holds up no other repair, and ends with quiet or with an edit', () => {
  const quiet = afterRepairs('a', 'a', 'a').reverts;
  const { endsInMs } = quiet.contestOf('g', 0);
  expect(quiet.contestOf('g', 0, 'b')).toBeUndefined();
  expect(quiet.contestOf('g', endsInMs - 1)).toBeDefined();
  expect(quiet.contestOf('g', endsInMs)).toBeUndefined();

  const { reverts, edit } = afterRepairs('a', 'a', 'a');
  edit();
  expect(reverts.contestOf('g', 0)).toBeUndefined();
});
