import { dump } from 'js-yaml';
import type { KindDefinition } from '../definition.ts';
import { PROVIDER_KINDS } from '../kinds.ts';
import { functionInput, INPUT_API } from '../monitoring/input.ts';
import { teamMonitoringKind } from '../monitoring/team-monitoring.ts';
import { openApiSchemaOf, structuralSchemaOf } from '../openapi.ts';
import { editorSchemaOf } from './editor-schema.ts';
import { findingsPage } from './findings.ts';
import { INPUT_DESCRIPTION, inputCrd } from './input-crd.ts';
import { referencePage } from './reference.ts';

/** The text of every generated file, by its path in the repository. */
export function generatedFiles(): Map<string, string> {
  return new Map([
    ...PROVIDER_KINDS.map((kind): [string, string] => [
      `crds/${crdFileOf(kind)}`,
      asFile(crdOf(kind)),
    ]),
    // Without an extension, so that `kubectl apply -f crds` passes over it.
    ['crds/Kustomization', asFile({ resources: PROVIDER_KINDS.map(crdFileOf) })],
    ['compositions/team-monitoring/definition.yaml', asFile(xrdOf(teamMonitoringKind))],
    [`functions/team-monitoring/input/${INPUT_API.group}_inputs.yaml`, asFile(inputCrd())],
    ...PROVIDER_KINDS.map((kind) => schemaFile(kind)),
    schemaFile(teamMonitoringKind, {
      crossplane: { description: "Crossplane's own settings.", type: 'object' },
    }),
    ['docs/findings.md', findingsPage()],
    [
      'docs/reference.md',
      referencePage([
        ...[teamMonitoringKind, ...PROVIDER_KINDS].map((kind) => ({
          ...kind,
          schema: openApiSchemaOf(kind),
        })),
        {
          ...INPUT_API,
          schema: { description: INPUT_DESCRIPTION, ...structuralSchemaOf(functionInput) },
        },
      ]),
    ],
  ]);
}

function schemaFile(...[kind, extra]: Parameters<typeof editorSchemaOf>): [string, string] {
  const text = JSON.stringify(editorSchemaOf(kind, extra), null, 2);
  return [`schemas/${kind.kind.toLowerCase()}.json`, `${text}\n`];
}

function crdFileOf({ group, plural }: KindDefinition): string {
  return `${group}_${plural}.yaml`;
}

function asFile(manifest: object): string {
  const notice = '# Generated from packages/api by `npm run generate`. Do not edit.\n';
  return notice + dump(manifest, { noRefs: true, lineWidth: 100, skipInvalid: true });
}

function crdOf(definition: KindDefinition): object {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    ...definitionOf(definition, {
      storage: true,
      ...(definition.status && { subresources: { status: {} } }),
    }),
  };
}

function xrdOf(definition: KindDefinition): object {
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    ...definitionOf(definition, { referenceable: true }),
  };
}

function definitionOf(definition: KindDefinition, versionFields: object): object {
  const { group, version, kind, plural, scope, categories, columns } = definition;
  return {
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), categories },
      versions: [
        {
          name: version,
          served: true,
          ...versionFields,
          ...(columns.length > 0 && { additionalPrinterColumns: columns }),
          schema: { openAPIV3Schema: openApiSchemaOf(definition) },
        },
      ],
    },
  };
}
