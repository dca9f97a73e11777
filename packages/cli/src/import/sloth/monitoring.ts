import { apiVersionOf, type Service, type Slo, teamMonitoringKind } from '@crossplane-cortex/api';
import { groupBy, slug } from '@crossplane-cortex/formats';
import type { Document } from '../../input/document.ts';
import { type Manifest, unlessEmpty } from '../manifests.ts';
import type { Conversion } from './conversion.ts';
import { shortNameFor } from './slo.ts';
import type { SlothSpec } from './spec.ts';

/** Crossplane puts an XR's name into a label. */
const MAX_NAME_LENGTH = 63;

export interface ConvertedSlo {
  readonly document: Document;
  readonly spec: SlothSpec;
  /** Sloth's `sloth_id` for it. */
  readonly id: string;
  readonly slo: Slo;
  readonly conversion: Conversion;
}

/** One TeamMonitoring, as its services' SLOs. */
export interface Monitoring {
  readonly name: string;
  readonly namespace?: string;
  readonly services: readonly { readonly name: string; readonly slos: readonly ConvertedSlo[] }[];
}

/** One for each PrometheusServiceLevel, and one for each service of the other specs. */
export function monitoringsOf(slos: readonly ConvertedSlo[], namespace?: string): Monitoring[] {
  const placed = slos.map((each) => {
    const { name, service } = each.spec;
    const fits = name !== undefined && name.length <= MAX_NAME_LENGTH;
    const metadata = {
      name: fits ? name : slug(shortNameFor(name ?? service), MAX_NAME_LENGTH) || 'slos',
      namespace: namespace ?? each.spec.namespace,
    };
    return { each, metadata };
  });
  return [...groupBy(placed, ({ metadata }) => JSON.stringify(metadata)).values()].flatMap(
    (same) => {
      const byService = groupBy(
        same.map(({ each }) => each),
        ({ spec }) => shortNameFor(spec.service),
      );
      const services = [...byService].map(([name, slos]) => ({ name, slos }));
      return same[0] ? { ...same[0].metadata, services } : [];
    },
  );
}

/** `arrange` may rewrite each service. */
export function manifestOfMonitoring(
  { name, namespace, services }: Monitoring,
  arrange: (service: Service) => Service = (service) => service,
): Manifest {
  return {
    apiVersion: apiVersionOf(teamMonitoringKind),
    kind: teamMonitoringKind.kind,
    metadata: { name, namespace },
    spec: {
      services: services.map(({ name, slos }) =>
        arrange({ name, slos: slos.map(({ slo }) => slo) }),
      ),
    },
  };
}

/** Moves the labels that all its SLOs have to the service, where Sloth's spec had them too. */
export function withCommonLabels({ name, slos = [] }: Service): Service {
  const isCommon = ([label, value]: [string, string]): boolean =>
    slos.every(({ labels }) => labels?.[label] === value);
  const entriesOf = (slo?: Slo): [string, string][] => Object.entries(slo?.labels ?? {});
  return {
    name,
    labels: unlessEmpty(Object.fromEntries(entriesOf(slos[0]).filter(isCommon))),
    slos: slos.map((slo) => ({
      ...slo,
      labels: unlessEmpty(Object.fromEntries(entriesOf(slo).filter((entry) => !isCommon(entry)))),
    })),
  };
}
