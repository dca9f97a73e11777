import type { Labels } from '@crossplane-cortex/formats';
import { InvalidArgumentError } from 'commander';

/** Adds one `--label name=value` to those before it. */
export function addLabel(text: string, labels: Labels = {}): Labels {
  // A matcher such as a!=b or a=~b would pass for a label, and give a wrong answer.
  const [, name, value] = /^([^\s=!{}",]+)=(?!~)(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) {
    throw new InvalidArgumentError(
      'Write a name, then =, then its value, as in severity=critical.',
    );
  }
  if (Object.hasOwn(labels, name)) {
    throw new InvalidArgumentError('An alert has one value for each label; give this one once.');
  }
  // Our own output quotes values, and so does amtool's, so that is what gets pasted.
  const unquoted = /^"([^"]*)"$/.exec(value)?.[1];
  // kubectl's -l takes a list, which here would pass for one long value.
  if (unquoted === undefined && /,\s*[\w.-]+\s*!?=/.test(value)) {
    throw new InvalidArgumentError(
      'Give each label its own --label. If this is one value, put it in double quotes.',
    );
  }
  return { ...labels, [name]: unquoted ?? value };
}
