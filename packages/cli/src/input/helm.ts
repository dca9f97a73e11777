/** An action that only Helm has. Rules and Alertmanager configs hold Go templates too. */
export const HELM_ACTION =
  /\{\{(?:-?\s*(?:include|toYaml|tpl|required)\s|[^{}\n]{0,200}?(?<![\w)])\.(?:Values|Release|Chart|Capabilities|Files)\.\w)/;

export const HELM_ADVICE =
  'this is a Helm template; render it first, as in: helm template CHART | crossplane-cortex validate -';
