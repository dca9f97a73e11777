import { fullName } from '../../input/resources.ts';
import type { Monitoring } from './monitoring.ts';

const DEFAULT_SEVERITIES = [
  ['page', 'critical'],
  ['ticket', 'warning'],
] as const;

/** Sloth's alerts need no severity. One that is added may take them to other routes. */
export function severityWarnings({ services }: Monitoring): string[] {
  return services
    .flatMap(({ slos }) => slos)
    .flatMap(({ id, slo }) => {
      const added = DEFAULT_SEVERITIES.filter(
        ([urgency]) => slo[urgency]?.enabled !== false && !slo[urgency]?.severity,
      ).map(([urgency, severity]) => `its ${urgency} gets severity=${severity}`);
      return added.length > 0 ? `SLO ${id}: ${added.join(' and ')}, which routes may match` : [];
    });
}

export function describeTenant(
  { name, namespace = '' }: Monitoring,
  tenantId: string,
  hasComposition: boolean,
): string {
  const which = hasComposition ? 'that' : 'the bundled';
  const where = namespace ? '' : ' and in the namespace default';
  return `under ${which} Composition${where}, TeamMonitoring ${fullName({ name, namespace })} runs in the tenant ${tenantId}, which must have its series`;
}

/** What holds of every import from Sloth. */
export function generalNotes(monitorings: readonly Monitoring[], period?: string): string[] {
  const slos = monitorings.flatMap(({ services }) => services.flatMap(({ slos }) => slos));
  if (slos.length === 0) return [];
  const notes = [
    [
      period === undefined,
      'the period is 30d; if Sloth runs with another --default-slo-period, give --slo-period',
    ],
    [
      period !== undefined && period !== '28d' && period !== '30d',
      `Sloth needs AlertWindows for ${period}, but these alerts have the windows and factors of 30d`,
    ],
    [
      slos.some(({ slo }) => slo.missingData === undefined),
      'the SLOs also raise SLODataMissing, which Sloth has not; missingData: {enabled: false} turns it off',
    ],
    [
      slos.some(({ spec }) => spec.hasObjectLabels),
      'the metadata.labels of a PrometheusServiceLevel are on no alert, and are left out',
    ],
    [
      true,
      "the alerts take the routes of the tenant's base Alertmanager config; add notifications to route them from the TeamMonitoring",
    ],
  ] as const;
  return notes.flatMap(([applies, note]) => (applies ? note : []));
}
