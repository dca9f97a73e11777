import { type CortexClient, CortexError } from '@crossplane-cortex/cortex-client';
import type { Progress } from '../terminal.ts';
import type { Content } from './content.ts';

/** Either API may be turned off. If both seem to be, the address is wrong. */
export async function readTenant(client: CortexClient, progress: Progress): Promise<Content> {
  progress('reading rule groups from Cortex');
  const rules = await client.listRuleGroups().catch(unlessOff);
  progress('reading the Alertmanager config from Cortex');
  const stored = await client.getAlertmanagerConfig().catch(unlessOff);
  if (rules instanceof CortexError && stored instanceof CortexError) throw rules;

  const warnings: string[] = [];
  if (rules instanceof CortexError) warnings.push(`no rules were imported: ${rules.message}`);
  const groups = [...(rules instanceof CortexError ? [] : rules)].flatMap(([namespace, list]) =>
    list.map((group) => ({ namespace, group })),
  );
  if (!(stored instanceof CortexError))
    return { groups, alertmanager: stored, findings: [], warnings };
  warnings.push(`no Alertmanager config was imported: ${stored.message}`);
  return { groups, findings: [], warnings };
}

function unlessOff(error: unknown): CortexError {
  if (error instanceof CortexError && error.kind === 'WrongUrl' && error.status === 404)
    return error;
  throw error;
}
