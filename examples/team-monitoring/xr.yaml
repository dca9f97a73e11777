apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: payments
  namespace: payments
spec:
  ruleGroups:
    - name: queue
      rules:
        - alert: QueueStuck
          expr: queue_age_seconds > 600
          for: 5m
          labels: { severity: critical }
          annotations:
            summary: The oldest job has waited {{ $value | humanizeDuration }}
  notifications:
    - name: oncall
      severities: [critical]
      pagerduty: { routingKeySecretRef: { name: paging, key: key } }
    - name: chat
      slack: { channel: "#payments", urlSecretRef: { name: chat, key: url } }
