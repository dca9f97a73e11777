import { type Command, InvalidArgumentError, Option } from 'commander';
import { addConnectionFlags } from '../cortex/flags.ts';
import type { Finish, Io } from '../io.ts';
import { timeFlag } from '../time-flags.ts';
import { addCompositionFlag, addXrFlags } from '../xr/flags.ts';
import type { ExplainFlags } from './question.ts';

const HELP = `
With --alert, the labels are those of each rule of that name. A label that comes
from the query or a template is unknown until --label gives it. Without --alert,
the alert has only the labels that you give.

With --address it explains what Cortex holds now, with its silences and firing
alerts, and says if applying the files would change the answer.

Examples:
  crossplane-cortex explain team-monitoring.yaml --alert QueueStuck
  crossplane-cortex explain xr.yaml --alert QueueStuck --at 2027-01-09T22:00:00Z
  crossplane-cortex explain alertmanager.yaml -l team=shop -l severity=critical
  crossplane-cortex explain --address http://cortex --id shop --alert QueueStuck

Exits 1 if nobody would be told, if that depends on a label that is not known,
or for errors in the files.`;

export function addExplain(program: Command, io: Io, finish: Finish): void {
  const command = program
    .command('explain')
    .description('show who is told of an alert at some time, and why')
    .argument('[path...]', 'files, directories, or - for standard input')
    .option('--alert <name>', "the alert's name")
    .option('-l, --label <name=value>', 'a label of the alert; repeatable', addLabel)
    .option('--at <time>', 'an RFC 3339 time, or how long ago; by default now', timeFlag)
    .addOption(
      new Option('-o, --output <format>', 'how to print the answer')
        .choices(['text', 'json'])
        .default('text'),
    )
    .addHelpText('after', HELP)
    .action(async (paths: string[], flags: ExplainFlags) => {
      const { explain } = await import('./command.ts');
      finish(await explain(paths, flags, io));
    });
  addCompositionFlag(command);
  addXrFlags(command);
  addConnectionFlags(command, io.env);
}

function addLabel(text: string, labels: ExplainFlags['label'] = {}): ExplainFlags['label'] {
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
