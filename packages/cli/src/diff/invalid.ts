import { checkResource } from '../check-resource.ts';
import type { LocatedFinding } from '../input/located-finding.ts';
import type { Resource } from '../input/resources.ts';
import { hasErrors } from '../report/formats.ts';
import type { Progress } from '../terminal.ts';
import { checkTargets } from '../validate/targets.ts';
import type { Composed } from '../xr/compose.ts';

/** The resources that must be left out, and the errors that say why. */
export function findInvalid(
  { resources, checked, unrendered, findings: xrFindings, renderErrors }: Composed,
  progress: Progress,
): { invalid: Set<Resource>; errors: LocatedFinding[] } {
  const invalid = new Set(unrendered);
  const clashes = checkTargets(resources);
  const found = resources.flatMap((resource, index) => {
    progress(`checking ${index + 1}/${resources.length}`);
    // The function has checked an XR, and with it the children.
    const own = checked.has(resource) || resource.composedBy ? [] : checkResource(resource, {});
    const findings = (own ?? []).concat(clashes.get(resource) ?? []);
    if (hasErrors(findings)) invalid.add(resource).add(resource.composedBy ?? resource);
    return findings;
  });
  const errors = [...found, ...xrFindings, ...renderErrors].filter(
    ({ severity }) => severity === 'error',
  );
  return { invalid, errors };
}
