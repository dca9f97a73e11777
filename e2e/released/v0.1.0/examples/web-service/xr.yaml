apiVersion: example.cortexmetrics.io/v1alpha1
kind: WebService
metadata:
  name: storefront
  namespace: shop
spec:
  tier: gold
  channel: "#shop"
  runbook: https://runbooks.example.com/storefront
