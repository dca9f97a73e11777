# An example: change the namespaces and ports to yours. The labels are those of runtime-configs.yaml
# and of base/.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: provider-cortex
  namespace: crossplane-system
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: provider-cortex}
  policyTypes: [Ingress, Egress]
  ingress:
    # The API server, which no selector can name, calls the webhook.
    - ports: [{port: 9443}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 8080}]
  egress:
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: kube-system}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    # The API server. Narrow this with an ipBlock for the addresses that
    # `kubectl get endpointslice kubernetes` shows.
    - ports: [{port: 443}, {port: 6443}]
    - to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: cortex}
      # The pods' ports: that of the Helm chart's gateway, and that of Cortex itself.
      ports: [{port: 80}, {port: 8080}]
---
# The function calls nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: function-team-monitoring
  namespace: crossplane-system
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: function-team-monitoring}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: crossplane}
      ports: [{port: 9443}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 8080}]
