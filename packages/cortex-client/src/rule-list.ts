import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { z } from 'zod';
import { ruleGroupSchema } from './bodies.ts';
import type { HttpAnswer } from './transport.ts';
import type { RuleGroup } from './types.ts';
import { readYaml } from './yaml-reader.ts';

const PIECE_LENGTH = 32_768;
const GROUP_START = '\n    - name: ';
// Stands for the namespace of the previous piece. The ruler can load no name this long.
const CONTINUED = '/'.repeat(256);

const listSchema = z.map(z.string(), z.array(ruleGroupSchema));

/**
 * Parses a tenant's list a few groups at a time. Parsed whole, a large list takes many times its
 * size in parser events, and blocks the event loop for seconds.
 */
export async function readRuleList(answer: HttpAnswer): Promise<Map<string, RuleGroup[]>> {
  const list = new Map<string, RuleGroup[]>();
  let current: RuleGroup[] | undefined;
  for (const piece of pieces(answer.body)) {
    if (current !== undefined) await yieldToEventLoop();
    for (const [namespace, groups] of listSchema.parse(readYaml(piece))) {
      if (namespace !== CONTINUED || current === undefined) {
        current = list.get(namespace) ?? [];
        list.set(namespace, current);
      }
      for (const group of groups) current.push(group);
    }
  }
  // A gateway's catch-all `{}` must not read as a tenant with no rules.
  if (list.size === 0 && !answer.contentType.includes('yaml')) throw new Error('not a rule list');
  return list;
}

function* pieces(text: string): Generator<string> {
  // Only the lines of a multi-line namespace are indented like the start of a group.
  const divisible = !/^\? \|/m.test(text);
  let start = 0;
  do {
    const end = divisible ? nextCut(text, start + PIECE_LENGTH) : text.length;
    yield (start > 0 && text[start] === ' ' ? `${CONTINUED}:\n` : '') + text.slice(start, end);
    start = end;
  } while (start < text.length);
}

/** The next start of a namespace's second or later group, or of a namespace. */
function nextCut(text: string, from: number): number {
  for (let at = text.indexOf(GROUP_START, from); at >= 0; at = text.indexOf(GROUP_START, at + 1)) {
    if (text[at - 1] !== ':') return at + 1;
    const line = text.lastIndexOf('\n', at - 1) + 1;
    if (line >= from && text[line] !== ' ') return line;
  }
  return text.length;
}
