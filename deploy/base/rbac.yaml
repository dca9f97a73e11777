apiVersion: v1
kind: ServiceAccount
metadata:
  name: provider-cortex
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: provider-cortex
rules:
  - apiGroups: [config.cortexmetrics.io]
    resources: [clusterproviderconfigs, providerconfigs]
    verbs: [get, list, watch]
  - apiGroups: [config.cortexmetrics.io]
    resources: [tenantconfigs, rulegroups, alertmanagerconfigs]
    verbs: [get, list, watch, patch]
  - apiGroups: [config.cortexmetrics.io]
    resources: [tenantconfigs/status, rulegroups/status, alertmanagerconfigs/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: provider-cortex
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: provider-cortex}
subjects:
  - {kind: ServiceAccount, name: provider-cortex}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: provider-cortex
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [crossplane-leader-election-provider-cortex]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: provider-cortex
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: provider-cortex}
subjects:
  - {kind: ServiceAccount, name: provider-cortex}
---
# Crossplane may compose only the kinds of providers that it installed itself.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: provider-cortex:aggregate-to-crossplane
  labels: {rbac.crossplane.io/aggregate-to-crossplane: "true"}
rules:
  - apiGroups: [config.cortexmetrics.io]
    resources: [tenantconfigs, rulegroups, alertmanagerconfigs]
    verbs: [get, list, watch, create, update, patch, delete]
