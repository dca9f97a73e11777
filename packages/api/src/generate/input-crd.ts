import { functionInput, INPUT_API } from '../monitoring/input.ts';
import { structuralSchemaOf } from '../openapi.ts';

/** Nobody creates an Input. Its CRD is for editors, and for Crossplane's validation of Compositions. */
export function inputCrd(): object {
  const { group, version, kind } = INPUT_API;
  const { properties, ...schema } = structuralSchemaOf(functionInput);
  const openAPIV3Schema = {
    description:
      "The platform team's input to function-team-monitoring. Any text may hold CEL expressions.",
    ...schema,
    properties: { ...properties, metadata: { type: 'object' } },
  };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `inputs.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: {
        kind,
        listKind: `${kind}List`,
        plural: 'inputs',
        singular: 'input',
        categories: ['crossplane'],
      },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema: withoutTextLimits(openAPIV3Schema) },
        },
      ],
    },
  };
}

/** They hold for an expression's result, not for the expression. */
function withoutTextLimits(schema: object): unknown {
  return JSON.parse(
    JSON.stringify(schema, (key, value: unknown) =>
      key === 'pattern' || key === 'maxLength' ? undefined : value,
    ),
  );
}
