import type { Command } from 'commander';
import { outputFlag } from '../common-flags.ts';
import { addConnectionFlags } from '../cortex/flags.ts';
import type { Finish, Io } from '../io.ts';
import { addLabel } from '../label-flag.ts';
import { addIgnoreFlag } from '../report/ignore.ts';
import { addCompositionFlag, addXrFlags } from '../xr/flags.ts';
import type { DrillFlags } from './command.ts';

const HELP = `
Sends one test alert, marked as a drill, to a notification of an XR or to a
receiver. It picks labels that reach no other, where the config stored in Cortex
allows that. It says who will be disturbed, and asks. The alert fires until the
route's group_wait has passed, and is then resolved, also after Ctrl-C.

Cortex does not report whether a message was delivered. Ask whoever gets it.

The tenant and address come from the flags, or else from the files, as in diff.

Examples:
  crossplane-cortex drill --address http://localhost:9009 xr.yaml \\
    --notification oncall
  crossplane-cortex drill --address http://localhost:9009 --id payments \\
    --notification pager --label severity=critical --yes

Exits 0 if Alertmanager routed the alert there, and 1 if it would not or did
not. Exits 2 if the drill was not confirmed, was interrupted, or failed.`;

export function addDrill(program: Command, io: Io, finish: Finish): void {
  const command = program
    .command('drill')
    .description('send a test alert to one notification, and resolve it')
    .argument('[path...]', 'files or directories with the XR, or - for standard input')
    .requiredOption('--notification <name>', "an XR's notification, or a receiver")
    .option('-l, --label <name=value>', 'a label that the alert must have; repeatable', addLabel)
    .option('-y, --yes', 'send without asking')
    .addOption(outputFlag('the result'))
    .addHelpText('after', HELP)
    .action(async (paths: string[], flags: DrillFlags) => {
      const { drill } = await import('./command.ts');
      finish(await drill(paths, flags, io));
    });
  addIgnoreFlag(command);
  addCompositionFlag(command);
  addXrFlags(command);
  addConnectionFlags(command, io.env);
}
