import type { Platform } from '@crossplane-cortex/formats';
import { identityLabels, teamLabels } from './labels.ts';
import type { PlatformInput } from './platform.ts';

/** The matchers and labels that the platform puts on this XR's rules. */
export function forcedBy(platform: PlatformInput): Platform {
  // `__name__` cannot be forced, and `checkForcedLabels` has reported it.
  const { __name__: _refused, ...matchers } = platform.input.matchers;
  // Every selector gets the matchers. So recorded series need them as labels, or the team's other
  // rules could not read those series.
  const onRecords = { ...platform.input.labels, ...matchers, ...teamLabels(platform.team) };
  return { matchers, onRecords, onAlerts: { ...onRecords, ...identityLabels(platform) } };
}
