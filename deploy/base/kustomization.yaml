# Both programs as plain Deployments, without Crossplane's package manager: see docs/installing.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: crossplane-system
resources:
  - ../../crds
  - rbac.yaml
  - provider.yaml
  - function.yaml
