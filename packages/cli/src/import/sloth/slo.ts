import { type Slo, sloFields } from '@crossplane-cortex/api';
import { digest, errorAt, type FieldPath, type Labels } from '@crossplane-cortex/formats';
import { convertAlert, convertLabels, type Urgency } from './alerts.ts';
import { type Conversion, mergeWritten } from './conversion.ts';
import { convertIndicator } from './indicator.ts';
import { type Plugins, type SlothSlo, SPELLINGS } from './schema.ts';
import type { SlothSpec } from './spec.ts';

const MAX_NAME_LENGTH = 63;
const MAX_DESCRIPTION_LENGTH = sloFields.shape.description.unwrap().maxLength ?? 0;

const INSTEAD_OF_PLUGIN = new Map([
  ['sloth.dev/contrib/error_budget_exhausted_alert/v1', '; budgetSpent gives such an alert'],
  [
    'sloth.dev/contrib/denominator_corrected_rules/v1',
    '; minEventsPerHour keeps low traffic from paging',
  ],
]);

/** What Sloth takes from its flags. */
export interface SlothSettings {
  readonly period?: string;
  readonly extraLabels: Labels;
}

export function convertSlo(
  spec: SlothSpec,
  { slo, at }: { readonly slo: SlothSlo; readonly at: FieldPath },
  { period, extraLabels }: SlothSettings,
  conversion: Conversion,
): Slo | undefined {
  const { form } = spec;
  reportPlugins(spec.plugins, [...spec.at, SPELLINGS[form].plugins], conversion);
  reportPlugins(slo.plugins, [...at, 'plugins'], conversion);
  const recorded = mergeWritten(
    [spec.labels, [...spec.at, 'labels']],
    [slo.labels, [...at, 'labels']],
    [extraLabels, [...at, 'labels']],
  );
  const indicator = convertIndicator(slo.sli, { at: [...at, 'sli'], form }, recorded, conversion);
  if (!indicator) return undefined;

  const service = convertName(spec.service, [...spec.at, 'service'], 'sloth_service', conversion);
  const name = convertName(slo.name, [...at, 'name'], 'sloth_slo', conversion);
  const generated = { service, ...identityOf(service, name) };
  const seriesLabels = new Map([...indicator.constant, ...recorded]);
  const { alerting = {} } = slo;
  const alertingAt = [...at, 'alerting'];
  const alertOf = (urgency: Urgency): Slo['page'] => {
    if (alerting[urgency]?.disable) return { enabled: false };
    const merged = (map: 'labels' | 'annotations'): ReturnType<typeof mergeWritten> =>
      mergeWritten(
        [alerting[map], [...alertingAt, map]],
        [alerting[urgency]?.[map], [...alertingAt, SPELLINGS[form][urgency], map]],
      );
    const alert = {
      urgency,
      seriesLabels,
      labels: merged('labels'),
      annotations: merged('annotations'),
      identity: identityOf(spec.service, slo.name),
      generated: { ...generated, sloth_severity: urgency },
    };
    return convertAlert(alert, conversion);
  };
  const isSilent = Boolean(alerting.page?.disable && alerting.ticket?.disable);
  if (!isSilent && !alerting.name) {
    const message = 'is required; the alerts are called ErrorBudgetBurn';
    conversion.findings.push(errorAt('missing-field', [...alertingAt, 'name'], message));
  }
  conversion.trace(['name'], [...at, 'name']);
  conversion.trace(['objective'], [...at, 'objective']);
  conversion.trace(['alertName'], [...alertingAt, 'name']);
  return {
    name,
    description: convertDescription(slo.description, [...at, 'description'], conversion),
    objective: slo.objective,
    period,
    ...indicator.fields,
    alertName: alerting.name || undefined,
    labels: convertLabels(seriesLabels, ['labels'], generated, conversion),
    page: alertOf('page'),
    ticket: alertOf('ticket'),
    // Whoever turned both alerts off wants no third.
    missingData: isSilent ? { enabled: false } : undefined,
  };
}

export function identityOf(
  service: string,
  slo: string,
): Record<'sloth_id' | 'sloth_service' | 'sloth_slo', string> {
  return { sloth_id: `${service}-${slo}`, sloth_service: service, sloth_slo: slo };
}

/** Sloth allows dots, and any length. */
export function shortNameFor(name: string): string {
  const plain = name.replace(/[^\w-]/g, '-').replace(/^[-_]+/, '');
  if (plain !== '' && plain.length <= MAX_NAME_LENGTH) return plain;
  return `${plain.slice(0, MAX_NAME_LENGTH - 9) || 'slo'}-${digest(name).slice(0, 8)}`;
}

function convertName(
  written: string,
  at: FieldPath,
  label: string,
  conversion: Conversion,
): string {
  const name = shortNameFor(written);
  if (name === written) return name;
  const why = `since a name is up to ${MAX_NAME_LENGTH} letters, digits, - and _`;
  conversion.lose(
    at,
    `becomes ${name}, ${why}; change the routes and silences that match ${label} or sloth_id`,
  );
  return name;
}

function convertDescription(
  text: string | undefined,
  at: FieldPath,
  conversion: Conversion,
): string | undefined {
  const description = text?.trim() || undefined;
  if (!description || description.length <= MAX_DESCRIPTION_LENGTH) return description;
  conversion.lose(at, `is cut to ${MAX_DESCRIPTION_LENGTH} characters`);
  return description.slice(0, MAX_DESCRIPTION_LENGTH).replace(/\p{Cs}$/u, '');
}

function reportPlugins(plugins: Plugins | undefined, at: FieldPath, conversion: Conversion): void {
  for (const [index, { id }] of (plugins?.chain ?? []).entries()) {
    const message = `the plugin ${id} cannot run here, so what it does is left out`;
    conversion.lose([...at, 'chain', index, 'id'], message + (INSTEAD_OF_PLUGIN.get(id) ?? ''));
  }
}
