# What must exist before xr.yaml, besides the ClusterProviderConfig `default`.
apiVersion: v1
kind: Namespace
metadata:
  name: search
---
apiVersion: v1
kind: Secret
metadata:
  name: alerting
  namespace: search
stringData:
  opsgenie: your-opsgenie-key
  teams: https://teams.example/your-webhook
  smtp: your-smtp-password
  token: your-webhook-token
  discord: https://discord.example/your-webhook
