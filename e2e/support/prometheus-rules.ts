/** The operator's kind, with no schema, so that a test can store whatever a chart might. */
export const PROMETHEUS_RULE_CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'prometheusrules.monitoring.coreos.com' },
  spec: {
    group: 'monitoring.coreos.com',
    names: { kind: 'PrometheusRule', plural: 'prometheusrules' },
    scope: 'Namespaced',
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        },
      },
    ],
  },
};

export const FROM_HELM = { 'app.kubernetes.io/managed-by': 'Helm' };

export const prometheusRule = (namespace: string, name: string, ...rules: object[]) => ({
  apiVersion: 'monitoring.coreos.com/v1',
  kind: 'PrometheusRule',
  metadata: { name, namespace, labels: FROM_HELM },
  spec: { groups: [{ name: 'alerts', interval: '2s', rules }] },
});
