apiVersion: example.cortexmetrics.io/v1alpha1
kind: WebService
metadata:
  name: storefront
  namespace: shop
spec:
  tier: gold
  slackSecret: chat
  runbook: https://runbooks.example.com/storefront
