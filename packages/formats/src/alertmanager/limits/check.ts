import { type Finding, hazardAt } from '../../finding.ts';
import type { YamlNode } from '../../yaml/node.ts';
import { YamlError } from '../../yaml/read.ts';
import { type AlertmanagerSource, readConfig } from '../config.ts';
import { checkPartSize } from './size.ts';
import { checkPartWork } from './work.ts';

/** The first limit that a config passes. This renders nothing, and parses no regular expression. */
export function checkPartLimits(
  source: AlertmanagerSource,
  config?: YamlNode,
): Finding | undefined {
  try {
    const root = config ?? readConfig(source.alertmanagerConfig);
    return checkPartSize(source, root) ?? checkPartWork(source, root);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    // What is not YAML has no size to speak of, and `checkAlertmanagerConfig` reports it.
    if (error.code !== 'limit-exceeded') return undefined;
    return hazardAt(error.code, ['alertmanagerConfig'], error.message);
  }
}
