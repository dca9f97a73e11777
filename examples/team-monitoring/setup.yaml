# What must exist before xr.yaml: the platform's connection to Cortex, and the team's credentials.
apiVersion: config.cortexmetrics.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  name: default
spec:
  endpoint: http://cortex-nginx.cortex.svc
---
apiVersion: v1
kind: Namespace
metadata:
  name: payments
---
apiVersion: v1
kind: Secret
metadata:
  name: paging
  namespace: payments
stringData:
  key: your-pagerduty-integration-key
---
apiVersion: v1
kind: Secret
metadata:
  name: chat
  namespace: payments
stringData:
  url: https://hooks.slack.example/services/your-webhook
