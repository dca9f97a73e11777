# Lets Crossplane read PrometheusRules for the XRs that set spec.prometheusRules. It reads them
# through a cache, so it needs all three verbs in every namespace. The function asks only for those
# of the XR's own.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cortex-prometheus-rules
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules]
    verbs: [get, list, watch]
