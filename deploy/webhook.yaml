# Crossplane fills in the service and the CA bundle when it installs the provider.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: provider-cortex
webhooks:
  - name: validate.config.cortexmetrics.io
    admissionReviewVersions: [v1]
    sideEffects: None
    # A provider that is down must not stop anyone from applying. It checks again before it writes.
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      service:
        name: provider-cortex
        namespace: crossplane-system
        path: /validate
        port: 9443
    # The provider's own writes, such as finalizers, need not wait for it.
    matchConditions:
      - name: spec-changes
        expression: oldObject == null || object.spec != oldObject.spec
    rules:
      - apiGroups: [config.cortexmetrics.io]
        apiVersions: [v1alpha1]
        resources: [rulegroups, alertmanagerconfigs]
        operations: [CREATE, UPDATE]
      - apiGroups: [platform.cortexmetrics.io]
        apiVersions: [v1alpha1]
        resources: [teammonitorings]
        operations: [CREATE, UPDATE]
