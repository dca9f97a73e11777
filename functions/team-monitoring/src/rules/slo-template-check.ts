import type { Pack, PackUse, Slo, SloTemplate } from '@crossplane-cortex/api';
import {
  type CheckOptions,
  type FieldPath,
  type Finding,
  formatPath,
  type Platform,
} from '@crossplane-cortex/formats';
import { valueAt } from '../request/source.ts';
import { checkSloMetadata } from './alert-metadata.ts';
import { parseArguments } from './pack.ts';
import { namesUsedIn, PLACEHOLDER, placeholderFor } from './pack-params.ts';
import { checkSlo } from './slo-check.ts';
import { fillSloTemplate, type TemplateUse, withParamsOf } from './slo-template.ts';

const NOTHING_FORCED: Platform = { matchers: {}, onRecords: {}, onAlerts: {} };

/**
 * What is wrong with a template for a service that sets only `params`. Paths start at the template.
 * A default that is invalid is left to the check of the pack.
 */
export function checkTemplate(
  pack: Pack,
  template: SloTemplate,
  params: PackUse['params'],
  options: CheckOptions,
  forced: Platform = NOTHING_FORCED,
): Finding[] {
  const ofDefaults: Finding[] = [];
  const values = parseArguments(
    { name: PLACEHOLDER },
    params,
    withParamsOf(template, pack),
    () => [],
    ofDefaults,
  );
  if (ofDefaults.length > 0) return [];
  const { filled, faults } = fillSloTemplate(template, values);
  if (!filled) return [...faults];
  const slo = { name: PLACEHOLDER, objective: 99.9, ...filled };
  return [...checkSloMetadata(slo, forced.onRecords), ...checkSlo(slo, options, forced)];
}

/**
 * Moves each finding on an SLO made from a template, whose path starts at that SLO, to the field that
 * someone must edit. It is the platform's if the template has the same fault with its defaults.
 */
export function placeFindings(
  findings: readonly Finding[],
  {
    written,
    at,
    use,
  }: { readonly written: Slo; readonly at: FieldPath; readonly use: TemplateUse },
  options: CheckOptions,
  forced: Platform,
): Finding[] {
  if (findings.length === 0) return [];
  const required = Object.entries(use.pack.params).filter(
    ([, param]) => param.default === undefined,
  );
  const params = Object.fromEntries(required.map(([name, param]) => [name, placeholderFor(param)]));
  const keyOf = ({ code, path }: Finding): string => `${code} ${formatPath(path)}`;
  const ofTemplate = new Set(
    checkTemplate(use.pack, use.template, params, options, forced).map(keyOf),
  );

  return findings.map((each) => {
    if (valueAt(written, each.path) !== undefined) return { ...each, path: [...at, ...each.path] };
    // Filling moves the text, so a position in it is not one in the pack.
    const finding = { ...each, position: undefined };
    if (ofTemplate.has(keyOf(each))) return { ...finding, path: [...use.at, ...each.path] };
    const [only, ...others] = [...namesUsedIn(valueAt(use.template, each.path))].flatMap(
      (name) => use.given.get(name) ?? [],
    );
    return {
      ...finding,
      path: only && others.length === 0 ? only.at : [...at, 'template'],
      message: `the template's ${formatPath(each.path)}: ${each.message}`,
    };
  });
}
