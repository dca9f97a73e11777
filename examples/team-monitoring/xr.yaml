apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: payments
  namespace: payments
spec:
  services:
    - name: checkout
      selector: {job: checkout}
      runbookUrl: https://runbooks.example.com/checkout
      packs:
        - {name: http, params: {errorRatio: 0.02}, disable: [HighLatency]}
      slos:
        - name: availability
          objective: 99.9
          errors: sum(rate(http_requests_total{job="checkout",code=~"5.."}[$window]))
          total: sum(rate(http_requests_total{job="checkout"}[$window]))
  ruleGroups:
    - name: queue
      rules:
        - alert: QueueStuck
          expr: queue_age_seconds > 600
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: The oldest job has waited {{ $value | humanizeDuration }}
  notifications:
    - name: oncall
      severities: [critical]
      pagerduty: {routingKeySecretRef: {name: paging, key: key}}
    - name: chat
      slack: {urlSecretRef: {name: chat, key: url}}
