# What must exist before xr.yaml, besides the ClusterProviderConfig `default`.
apiVersion: v1
kind: Namespace
metadata:
  name: platform
---
apiVersion: v1
kind: Secret
metadata:
  name: alerting
  namespace: platform
  annotations:
    # Whoever may write a receiver in these namespaces can have this Secret sent to them.
    cortexmetrics.io/allowed-namespaces: shop
stringData:
  slack-url: https://hooks.slack.example/services/your-webhook
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Secret
metadata:
  name: paging
  namespace: shop
stringData:
  key: your-pagerduty-integration-key
