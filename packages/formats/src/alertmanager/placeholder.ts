import { YamlError } from '../yaml/read.ts';
import { type AlertmanagerDocument, readConfig } from './config.ts';
import { canonicalContent } from './part.ts';

const RECEIVER = 'crossplane-cortex-placeholder';

/**
 * Stands in for a document that has no parts. Cortex erases the silences of a tenant that has no
 * document at all. It belongs to no cluster, and counts as absent.
 */
export const PLACEHOLDER_DOCUMENT: AlertmanagerDocument = {
  config: `# crossplane-cortex has no routes for this tenant. This config discards every alert.
# Deleting it erases the tenant's silences.
route:
  receiver: ${RECEIVER}
receivers:
  - name: ${RECEIVER}
`,
  templateFiles: {},
};

/** Goes by meaning, so it outlasts a YAML round trip, and a copy that was edited is hand-made. */
export function isPlaceholder(document: AlertmanagerDocument): boolean {
  const { config } = document;
  if (config.length > 4 * PLACEHOLDER_DOCUMENT.config.length || !config.includes(RECEIVER)) {
    return false;
  }
  try {
    return meaningOf(document) === meaningOf(PLACEHOLDER_DOCUMENT);
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}

function meaningOf({ config, templateFiles }: AlertmanagerDocument): string {
  return canonicalContent({ config: readConfig(config), templateFiles });
}
