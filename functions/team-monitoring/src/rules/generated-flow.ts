import {
  checkLabelFlow,
  type FieldPath,
  type Finding,
  type Labels,
  type RuleGroup,
  warningAt,
} from '@crossplane-cortex/formats';
import { forcedBy } from '../request/forced.ts';
import type { Request } from '../request/monitoring.ts';

/** Entries of a `selector` that no series can have together with the platform's matchers. */
export function checkAgainstMatchers(
  request: Request,
  selector: Labels | undefined,
  at: FieldPath,
): Finding[] {
  return Object.entries(forcedBy(request).matchers).flatMap(([name, forced]) => {
    if (!selector || !Object.hasOwn(selector, name) || selector[name] === forced) return [];
    const message =
      `contradicts ${name}=${JSON.stringify(forced)}, which the platform adds to every selector, ` +
      'so the rules match nothing; remove it, or ask the platform team for those series';
    return warningAt('never-matches', [...at, name], message);
  });
}

/** What goes wrong in a pack's rules once they have a service's and the platform's labels. */
export function checkPackFlow(request: Request, group: RuleGroup, at: FieldPath): Finding[] {
  return checkLabelFlow(group, { platform: forcedBy(request) }).map((finding) => ({
    ...finding,
    path: at,
    // The team did not write the text that it points into.
    position: undefined,
    message: `in ${finding.rule}, ${finding.message}`,
  }));
}
