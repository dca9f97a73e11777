# How Crossplane runs the two programs. Without these it starts one replica, with no probes or limits.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: provider-cortex
spec:
  deploymentTemplate:
    spec:
      # One leads. Both serve the webhook.
      replicas: 2
      selector: {}
      template:
        metadata:
          labels: {app.kubernetes.io/name: provider-cortex}
        spec:
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels: {app.kubernetes.io/name: provider-cortex}
          containers:
            - name: package-runtime
              args: [--leader-election]
              livenessProbe:
                httpGet: {path: /healthz, port: metrics}
                timeoutSeconds: 5
                failureThreshold: 6
              readinessProbe:
                httpGet: {path: /readyz, port: metrics}
                timeoutSeconds: 5
              # Enough for 10,000 rule groups: see docs/performance.md.
              resources:
                requests: {cpu: 100m, memory: 512Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: function-team-monitoring
spec:
  deploymentTemplate:
    spec:
      replicas: 2
      selector: {}
      template:
        metadata:
          labels: {app.kubernetes.io/name: function-team-monitoring}
        spec:
          automountServiceAccountToken: false
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector:
                matchLabels: {app.kubernetes.io/name: function-team-monitoring}
          containers:
            - name: package-runtime
              livenessProbe:
                httpGet: {path: /healthz, port: metrics}
                timeoutSeconds: 5
                failureThreshold: 6
              readinessProbe:
                httpGet: {path: /healthz, port: metrics}
                timeoutSeconds: 5
              resources:
                requests: {cpu: 100m, memory: 192Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
