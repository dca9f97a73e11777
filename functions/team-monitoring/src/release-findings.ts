import { CHANNEL_NAMES, honourSkipValidation } from '@crossplane-cortex/api';
import {
  type CheckOptions,
  checkAlertmanagerConfig,
  checkRuleGroup,
  type Finding,
} from '@crossplane-cortex/formats';
import { isWithin } from './findings.ts';
import { parseMonitoring, type Request } from './request/monitoring.ts';
import { parsePlatformInput, type RawRequest } from './request/platform.ts';
import { traceMonitoringPath } from './request/source.ts';
import { renderRouting } from './routing/config.ts';
import { planGroups } from './rules/plan.ts';
import { pathInto } from './rules/planned.ts';

/** Where in a generated config a finding is, which means nothing to the XR's author. */
const PLACE_IN_CONFIG = /^[\w.[\]"-]+: /;

/**
 * The findings of `expand` as they stand for one Cortex release. `expand` judges for all releases at
 * once, so what it generates is checked both ways here, and the difference is applied.
 */
export function findingsForRelease(
  raw: RawRequest,
  findings: readonly Finding[],
  options: CheckOptions,
): readonly Finding[] {
  const platform = options.cortexMinor === undefined ? undefined : parsePlatformInput(raw, []);
  if (!platform) return findings;
  const check = createChecker(parseMonitoring(platform, []));
  const [forAll, forOne] = [check({}), check(options)];
  const dropped = without(forAll, forOne);
  // Softened only now, or the release's error would equal the warning for all, and go unsaid.
  const raised = honourSkipValidation(platform.xr.metadata.annotations, without(forOne, forAll));

  const kept = findings.flatMap((finding) => {
    if (!dropped.some((each) => isAlike(each, finding))) return finding;
    const verdict = raised.find((each) => isAlike(each, finding));
    return verdict ? { ...finding, severity: verdict.severity } : [];
  });
  const unsaid = raised
    .map((each) => ({ ...each, path: traceMonitoringPath(platform.source, each.path) }))
    .filter((each) => !kept.some((said) => isAlike(said, each) && isWithin(said.path, each.path)));
  return [...kept, ...unsaid];
}

/** Paths start at the monitoring's root. */
function createChecker(request: Request): (options: CheckOptions) => Finding[] {
  const groups = planGroups(request, []);
  const configs = request.monitoring.notifications.flatMap(({ value, at }) =>
    [...CHANNEL_NAMES, 'workingHours' as const]
      .filter((field) => value[field])
      .map((field) => ({
        path: [...at, field],
        config: renderRouting([
          { name: value.name, sendResolved: value.sendResolved, [field]: value[field] },
        ]),
      })),
  );
  return (options) => [
    ...groups.flatMap((planned) =>
      checkRuleGroup(planned.group, options).map((each) => ({
        ...each,
        path: pathInto(planned, ...each.path),
        position: planned.isVerbatim ? each.position : undefined,
      })),
    ),
    ...configs.flatMap(({ path, config }) =>
      checkAlertmanagerConfig(config, options).map(({ severity, message }) => ({
        severity,
        path,
        message: message.replace(PLACE_IN_CONFIG, ''),
      })),
    ),
  ];
}

function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const toKey = ({ severity, path, message }: Finding): string =>
    JSON.stringify([severity, path, message]);
  const keys = new Set(others.map(toKey));
  return findings.filter((each) => !keys.has(toKey(each)));
}

function isAlike(left: Finding, right: Finding): boolean {
  return left.message.replace(PLACE_IN_CONFIG, '') === right.message.replace(PLACE_IN_CONFIG, '');
}
