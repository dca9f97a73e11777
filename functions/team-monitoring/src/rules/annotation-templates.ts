import type { Slo } from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkRuleGroup,
  errorAt,
  type Finding,
  nestFindings,
  type Platform,
  templateCalls,
} from '@crossplane-cortex/formats';
import { CALLS_QUERY } from './enforce.ts';
import { aggregate, groupByOf, valueLabels } from './slo-grouping.ts';

/** Judges them on a short rule whose results have the labels of the real one's. Paths start at the SLO. */
export function checkAnnotationTemplates(
  slo: Slo,
  options: CheckOptions,
  forced: Platform,
): Finding[] {
  const expr = `${aggregate('max', valueLabels(groupByOf(slo)), 'ratio')} > 0`;
  const hasMatchers = Object.keys(forced.matchers).length > 0;
  return (['page', 'ticket'] as const).flatMap((urgency) => {
    const annotations = slo[urgency]?.annotationTemplates;
    if (!annotations) return [];
    const rule = { alert: slo.alertName ?? 'ErrorBudgetBurn', expr, annotations };
    const ofRule = checkRuleGroup({ name: 'slo', rules: [rule] }, { ...options, platform: forced })
      .filter(({ path }) => path[2] === 'annotations')
      .map((finding) => ({ ...finding, path: finding.path.slice(3) }));
    const escapes = Object.entries(annotations)
      .filter(([, text]) => hasMatchers && templateCalls(text, 'query'))
      .map(([name]) => errorAt('cannot-force-matchers', [name], CALLS_QUERY));
    return nestFindings([urgency, 'annotationTemplates'], [...ofRule, ...escapes]);
  });
}
