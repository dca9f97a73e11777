import { alertmanagerConfigKind } from '@crossplane-cortex/api';
import {
  type AlertmanagerDocument,
  canonicalContent,
  canonicalYaml,
  extractCredentials,
  isPlaceholder,
  readConfigDocument,
  renderPart,
  type StoredDocument,
  splitDocument,
  writeYaml,
  YamlError,
} from '@crossplane-cortex/formats';
import { Failure } from '../io.ts';
import {
  type Destination,
  type Imported,
  manifestOf,
  secretsOf,
  unlessEmpty,
} from './manifests.ts';

const COMMENT = /(?:^|\s)#.*/gm;
const MAY_HOLD_CREDENTIAL = /(?:url|key|token|secret|passw|credentials)\w{0,20}["']?\s?[:=]|:\/\//i;

const COMMENTS_DROPPED =
  "the Alertmanager config's comments are dropped and its anchors expanded, since a comment in it may hold a credential";
const REST_DROPPED =
  "left out what follows the Alertmanager config's first YAML document, as Cortex does";
const DIFFERENT =
  'the AlertmanagerConfig is not identical to its source, as when a template file was not listed ' +
  'and now is; review it with diff, and adopt a live one with cortexmetrics.io/adopt: "true"';

/** The tenant's base, with a variable in place of each credential. */
export function importAlertmanager(document: AlertmanagerDocument, to: Destination): Imported {
  if (isPlaceholder(document)) return { manifests: [], secrets: [], warnings: [] };
  const stored = splitDocument(document);
  if (stored.kind !== 'foreign' || stored.recovered)
    return { manifests: [], secrets: [], warnings: [describeManaged(stored)] };

  const name = `${to.tenantConfig}-alertmanager`;
  const { config: commented, values } = extract(document.config);
  const config = withoutTellingComments(commented, [...values.values()]);
  const variables = [...values.keys()].map((key) => ({ name: key, secretKeyRef: { name, key } }));
  const forProvider = {
    tenantConfigRef: { name: to.tenantConfig },
    variables: variables.length > 0 ? variables : undefined,
    alertmanagerConfig: forBlock(config),
    templateFiles: unlessEmpty(document.templateFiles),
  };
  const original = stored.content && canonicalContent(stored.content);
  const isIdentical = original === canonicalContent(renderPart(name, forProvider, values));
  return {
    manifests: [manifestOf(alertmanagerConfigKind, name, to, { forProvider })],
    secrets: secretsOf(name, to, values),
    warnings: [
      ...(config === commented ? [] : [COMMENTS_DROPPED]),
      ...(readConfigDocument(document.config).restOffset === undefined ? [] : [REST_DROPPED]),
      ...(isIdentical ? [] : [DIFFERENT]),
    ],
  };
}

/** A receiver that was commented out still has its credential, and no schema finds it there. */
function withoutTellingComments(config: string, credentials: readonly string[]): string {
  const telling = (config.match(COMMENT) ?? []).filter(
    (text) => MAY_HOLD_CREDENTIAL.test(text) || credentials.some((each) => text.includes(each)),
  );
  return telling.length > 0 ? writeYaml(readConfigDocument(config).root) : config;
}

/** Without what would have it printed as one quoted line: CRLF, and blank lines at either end. */
function forBlock(config: string): string {
  const lines = config.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const start = lines.lastIndexOf('\n', lines.search(/\S/)) + 1;
  const trimmed = `${lines.slice(start).trimEnd()}\n`;
  const meaning = (text: string): string => canonicalYaml(readConfigDocument(text).root);
  // Blank lines at the end belong to the last value, if that is a block that keeps them.
  return meaning(trimmed) === meaning(lines) ? trimmed : lines.slice(start);
}

function extract(config: string): ReturnType<typeof extractCredentials> {
  try {
    return extractCredentials(config);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const line = config.slice(0, error.offset).split('\n').length;
    throw new Failure(`cannot read line ${line} of the Alertmanager config: ${error.message}`);
  }
}

/** Why a document that the provider wrote is not imported. As a base it would hold every fragment. */
function describeManaged(stored: StoredDocument): string {
  const subject = 'the Alertmanager config was left out, since the provider already manages it';
  if (stored.kind === 'unreadable') return `${subject}: ${stored.why}`;
  if (stored.kind === 'foreign') return `${subject}: it holds the routes of fragments`;
  const owners = stored.parts.map(({ owner }) => owner).join(', ');
  return `${subject}; see the AlertmanagerConfigs ${owners} in cluster ${stored.cluster}`;
}
