import { expect, test } from '@jest/globals';
import { Occasional } from '../src/kinds/tenant-config/occasional.ts';
import { cortexError } from './support.ts';

/** Gives each reply once, and the last one from then on. Returns the polls at which it was asked. */
async function play(replies: unknown[], polls: number) {
  const askedAt = [];
  let poll = 0;
  const question = new Occasional(async () => {
    askedAt.push(poll);
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    if (reply instanceof Error) throw reply;
    return reply;
  }, 10);
  for (; poll < polls; poll++) await question.poll();
  return { askedAt, answer: question.answer };
}

const [OUTAGE, DENIED] = [cortexError('ServerError'), cortexError('Unauthorized')];

test.each([
  ['an answer is renewed seldom', [true, false], 15, [0, 10], { value: false }],
  ['a failure is retried, ever more slowly', [OUTAGE], 30, [0, 1, 3, 7, 15, 25], undefined],
  ['an answer outlasts an outage', [true, OUTAGE], 15, [0, 10, 11, 13], { value: true }],
  ['and one failure of another kind', [true, DENIED], 11, [0, 10], { value: true }],
  ['but not two', [true, DENIED], 12, [0, 10, 11], { error: DENIED }],
])('%s', async (_name, replies, polls, askedAt, answer) => {
  expect(await play(replies, polls)).toEqual({ askedAt, answer });
});
