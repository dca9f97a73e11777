import { type CheckOptions, NEWEST_CORTEX, OLDEST_CORTEX } from '../cortex-version.ts';
import { type Finding, isError } from '../finding.ts';
import { type YamlDocument, YamlError } from '../yaml/read.ts';
import { decode } from './check/decode.ts';
import { checkValue } from './check/fields.ts';
import { Report } from './check/report.ts';
import { checkRouting } from './check/routing.ts';
import { checkTemplates } from './check/templates.ts';
import { type Context, valueAt, valuesIn } from './check/value.ts';
import { type AlertmanagerSource, readConfigDocument } from './config.ts';
import { checkPartLimits } from './limits/check.ts';
import { CONFIG_SHAPE } from './schema/config.ts';

interface AlertmanagerCheckOptions extends CheckOptions {
  /**
   * False for a config that goes to Cortex as it is, not through an AlertmanagerConfig: a template
   * file is then loaded only if `templates` lists it, and an undeclared `$(NAME)` is no mistake.
   */
  readonly listsTemplateFiles?: boolean;
}

/** Variables are not filled in, so no finding can hold a Secret's value. */
export function checkAlertmanagerConfig(
  source: AlertmanagerSource,
  { listsTemplateFiles = true, ...options }: AlertmanagerCheckOptions = {},
): Finding[] {
  const report = new Report(source.alertmanagerConfig, options);
  let document: YamlDocument;
  try {
    document = readConfigDocument(source.alertmanagerConfig);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    report.add(error.code, 'hazard', { path: [], offset: error.offset }, error.message);
    return report.findings();
  }
  const pastLimit = checkPartLimits(source, document.root);
  if (pastLimit) return [pastLimit];

  const variables = new Set(source.variables?.map(({ name }) => name));
  const isRaw = !listsTemplateFiles;
  const subject = { source, document, variables, isRaw };
  const inFiles = checkDocument({ ...subject, report });

  const isUndecided = options.cortexMinor === undefined && report.usesRetired;
  if (isUndecided && ![...report.findings(), ...inFiles].some(isError) && !suitsOne(subject)) {
    const message = 'no one Cortex release accepts all of this; follow the warnings about releases';
    report.error('no-common-version', { path: [], offset: 0 }, message);
  }
  return [...report.findings(), ...inFiles];
}

/** Returns the findings about template files, and reports the rest. */
function checkDocument(context: Context): Finding[] {
  const { document, report, isRaw } = context;
  if (document.followsEmpty) {
    const message = 'Alertmanager reads only the first YAML document, which is empty; remove it';
    report.add('extra-document', isRaw ? 'error' : 'warning', { path: [], offset: 0 }, message);
  }
  if (document.restOffset !== undefined) {
    const message = 'Alertmanager ignores this second YAML document; join it to the first';
    report.warn('extra-document', { path: [], offset: document.restOffset }, message);
  }
  const config = decode(context, document.root, CONFIG_SHAPE, { path: [] });
  const values = valuesIn(config);
  const global = valueAt(config, 'global');
  for (const value of values) checkValue(context, value, global);
  checkRouting(context, config);
  return checkTemplates(context, config, values);
}

/** A config may need both an old release and a new one. */
function suitsOne(subject: Omit<Context, 'report'>): boolean {
  for (let cortexMinor = OLDEST_CORTEX; cortexMinor <= NEWEST_CORTEX; cortexMinor++) {
    const report = new Report(subject.source.alertmanagerConfig, { cortexMinor });
    const inFiles = checkDocument({ ...subject, report });
    if (![...report.findings(), ...inFiles].some(isError)) return true;
  }
  return false;
}
