rule_files: [../composition.yaml, http.xr.yaml]
tests:
  - name: alerts after its wait on errors, slowness and what is missing, and recovers
    interval: 1m
    input_series:
      # Of 1,000 requests a minute, some fail or are slow for 20 minutes. Then all is well.
      # Just under both thresholds.
      - series: http_requests_total{job="healthy", code="200"}
        values: 0+951x20 20020+1000x9
      - series: http_requests_total{job="healthy", code="503"}
        values: 0+49x20 980+0x9
      - series: http_request_duration_seconds_bucket{job="healthy", le="1"}
        values: 0+991x20 20820+1000x9
      - series: http_request_duration_seconds_bucket{job="healthy", le="5"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="healthy", le="+Inf"}
        values: 0+1000x30
      # Just over one.
      - series: http_requests_total{job="failing", code="200"}
        values: 0+949x20 19980+1000x9
      - series: http_requests_total{job="failing", code="503"}
        values: 0+51x20 1020+0x9
      - series: http_request_duration_seconds_bucket{job="failing", le="1"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="failing", le="+Inf"}
        values: 0+1000x30
      - series: http_requests_total{job="slow", code="200"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="slow", le="1"}
        values: 0+989x20 20780+1000x9
      - series: http_request_duration_seconds_bucket{job="slow", le="5"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="slow", le="+Inf"}
        values: 0+1000x30
      # No traffic, and errors that are the client's.
      - series: http_requests_total{job="idle", code="200"}
        values: 0+0x30
      - series: http_requests_total{job="idle", code="503"}
        values: 0+0x30
      - series: http_request_duration_seconds_bucket{job="idle", le="1"}
        values: 0+0x30
      - series: http_request_duration_seconds_bucket{job="idle", le="+Inf"}
        values: 0+0x30
      - series: http_requests_total{job="misused", code="200"}
        values: 0+100x20 3000+1000x9
      - series: http_requests_total{job="misused", code="404"}
        values: 0+900x20 18000+0x9
      - series: http_request_duration_seconds_bucket{job="misused", le="1"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="misused", le="+Inf"}
        values: 0+1000x30
      # With parameters of their own.
      - series: http_requests_total{job="tuned-healthy", code="200"}
        values: 0+0x20 1000+1000x9
      - series: http_requests_total{job="tuned-healthy", code="404"}
        values: 0+400x20 8000+0x9
      - series: http_requests_total{job="tuned-healthy", code="503"}
        values: 0+600x20 12000+0x9
      - series: http_request_duration_seconds_bucket{job="tuned-healthy", le="1"}
        values: 0+400x20 9000+1000x9
      - series: http_request_duration_seconds_bucket{job="tuned-healthy", le="5"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="tuned-healthy", le="+Inf"}
        values: 0+1000x30
      - series: http_requests_total{job="tuned-misused", code="200"}
        values: 0+400x20 9000+1000x9
      - series: http_requests_total{job="tuned-misused", code="404"}
        values: 0+600x20 12000+0x9
      - series: http_request_duration_seconds_bucket{job="tuned-misused", le="1"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="tuned-misused", le="5"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="tuned-misused", le="+Inf"}
        values: 0+1000x30
      - series: http_requests_total{job="tuned-slow", code="200"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="tuned-slow", le="1"}
        values: 0+100x20 3000+1000x9
      - series: http_request_duration_seconds_bucket{job="tuned-slow", le="5"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="tuned-slow", le="+Inf"}
        values: 0+1000x30
      # Each of these lacks something. The silent ones have no series at all.
      - series: http_requests_total{job="untimed", code="200"}
        values: 0+9x30
      - series: http_requests_total{job="untimed-idle", code="200"}
        values: 0 1+0x29
      - series: http_requests_total{job="summarized", code="200"}
        values: 0+9x30
      - series: http_request_duration_seconds{job="summarized", quantile="0.99"}
        values: 0+9x30
      - series: http_requests_total{job="uncoded", status="500"}
        values: 0+9x30
      - series: http_request_duration_seconds_bucket{job="uncoded", le="1"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="uncoded", le="+Inf"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="uncounted", le="1"}
        values: 0+1000x30
      - series: http_request_duration_seconds_bucket{job="uncounted", le="+Inf"}
        values: 0+1000x30
      - series: http_requests_total{job="unused"}
        values: 0+0x30

    # Each check lists every service that has the alert, so all others are quiet.
    alert_rule_test:
      # Only the alert whose wait is overridden fires at once.
      - eval_time: 1m
        alertname: HighErrorRate
        exp_alerts: &HighErrorRate
          - exp_labels_subset: {service: tuned-misused, severity: info}
      - {eval_time: 5m, alertname: HighErrorRate, exp_alerts: *HighErrorRate}
      - {eval_time: 5m, alertname: HighLatency, exp_alerts: []}
      - {eval_time: 5m, alertname: NoRequestMetrics, exp_alerts: []}
      - {eval_time: 5m, alertname: NoCodeLabel, exp_alerts: []}
      - {eval_time: 5m, alertname: NoLatencyHistogram, exp_alerts: []}
      # Errors wait for 5 minutes, and all else for 10.
      - eval_time: 9m
        alertname: HighErrorRate
        exp_alerts: &HighErrorRateLater
          - exp_labels_subset: {service: tuned-misused, severity: info}
          - exp_labels_subset: {service: failing, severity: critical}
            exp_annotations_subset:
              summary: failing fails 5.1% of its requests
      - {eval_time: 9m, alertname: HighLatency, exp_alerts: []}
      - {eval_time: 9m, alertname: NoRequestMetrics, exp_alerts: []}
      - {eval_time: 9m, alertname: NoCodeLabel, exp_alerts: []}
      - {eval_time: 9m, alertname: NoLatencyHistogram, exp_alerts: []}
      - {eval_time: 11m, alertname: HighErrorRate, exp_alerts: *HighErrorRateLater}
      - eval_time: 11m
        alertname: HighLatency
        exp_alerts:
          - exp_labels_subset: {service: slow, severity: warning}
          - exp_labels_subset: {service: tuned-slow, severity: warning}
      - eval_time: 11m
        alertname: NoRequestMetrics
        exp_alerts: &NoRequestMetrics
          - exp_labels_subset: {service: silent, severity: warning}
            exp_annotations_subset:
              summary: silent reports no http_requests_total
          - exp_labels_subset: {service: uncounted, severity: warning}
      - eval_time: 11m
        alertname: NoCodeLabel
        exp_alerts: &NoCodeLabel
          - exp_labels_subset: {service: uncoded, severity: warning}
      - eval_time: 11m
        alertname: NoLatencyHistogram
        exp_alerts: &NoLatencyHistogram
          - exp_labels_subset: {service: untimed, severity: warning}
          - exp_labels_subset: {service: untimed-idle, severity: warning}
          - exp_labels_subset: {service: summarized, severity: warning}
      # Errors and slowness are over. What is missing still is.
      - {eval_time: 26m, alertname: HighErrorRate, exp_alerts: []}
      - {eval_time: 26m, alertname: HighLatency, exp_alerts: []}
      - {eval_time: 26m, alertname: NoRequestMetrics, exp_alerts: *NoRequestMetrics}
      - {eval_time: 26m, alertname: NoCodeLabel, exp_alerts: *NoCodeLabel}
      - {eval_time: 26m, alertname: NoLatencyHistogram, exp_alerts: *NoLatencyHistogram}
