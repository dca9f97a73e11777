# Crossplane adds a provider's kinds to its own roles only, not to Kubernetes's view, edit and admin.

# For the platform team, with a ClusterRoleBinding. It includes choosing who may use which tenant.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cortex-platform
rules:
  - apiGroups: [config.cortexmetrics.io]
    resources: [clusterproviderconfigs, providerconfigs, tenantconfigs, rulegroups, alertmanagerconfigs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [platform.cortexmetrics.io]
    resources: [teammonitorings]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [""]
    resources: [events]
    verbs: [get, list, watch]
---
# For a development team, with a RoleBinding in its namespace. It writes TeamMonitorings and reads
# what becomes of them, so the Composition's policy holds.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cortex-developer
rules:
  - apiGroups: [platform.cortexmetrics.io]
    resources: [teammonitorings]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [config.cortexmetrics.io]
    resources: [tenantconfigs, rulegroups, alertmanagerconfigs]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [get, list, watch]
---
# For a team that writes rules and routes directly, with a RoleBinding in its namespace. It bypasses
# the Composition, but can use only the TenantConfigs that the platform team put there.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: cortex-author
rules:
  - apiGroups: [config.cortexmetrics.io]
    resources: [rulegroups, alertmanagerconfigs]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [config.cortexmetrics.io]
    resources: [tenantconfigs]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [get, list, watch]
