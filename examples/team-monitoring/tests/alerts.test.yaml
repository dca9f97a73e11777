# Run it with: crossplane-cortex test examples/team-monitoring
rule_files: [../xr.yaml]
tests:
  - name: a stuck queue pages after five minutes
    interval: 1m
    input_series:
      - series: queue_age_seconds{queue="orders"}
        values: 900+0x10
    alert_rule_test:
      - {eval_time: 4m, alertname: QueueStuck, exp_alerts: []}
      - eval_time: 5m
        alertname: QueueStuck
        exp_alerts:
          - exp_labels_subset: {queue: orders, severity: critical}
            exp_annotations_subset: {summary: The oldest job has waited 15m 0s}
    notification_test:
      - {eval_time: 5m, alertname: QueueStuck, exp_notifications: [oncall, chat]}

  - name: missing metrics go only to the chat
    notification_test:
      - {eval_time: 10m, alertname: NoRequestMetrics, exp_notifications: [chat]}
