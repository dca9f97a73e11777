# What must exist before xr.yaml, besides the ClusterProviderConfig `default`.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Secret
metadata:
  name: chat
  namespace: shop
stringData:
  slack-url: https://hooks.slack.example/services/your-webhook
---
apiVersion: v1
kind: Secret
metadata:
  name: paging
  namespace: shop
stringData:
  key: your-pagerduty-integration-key
