rule_files: [../composition.yaml, grpc.xr.yaml]
tests:
  - name: alerts after its wait on errors, slowness and what is missing, and recovers
    interval: 1m
    input_series:
      # Of 1,000 calls a minute, some fail or are slow for 20 minutes. Then all is well.
      # Just under both thresholds.
      - series: grpc_server_handled_total{job="healthy", grpc_code="OK"}
        values: 0+951x20 20020+1000x9
      - series: grpc_server_handled_total{job="healthy", grpc_code="Unavailable"}
        values: 0+49x20 980+0x9
      - series: grpc_server_handling_seconds_bucket{job="healthy", grpc_type="unary", le="1"}
        values: 0+991x20 20820+1000x9
      - series: grpc_server_handling_seconds_bucket{job="healthy", grpc_type="unary", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="healthy", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      # Just over one.
      - series: grpc_server_handled_total{job="failing", grpc_code="OK"}
        values: 0+949x20 19980+1000x9
      - series: grpc_server_handled_total{job="failing", grpc_code="Unavailable"}
        values: 0+51x20 1020+0x9
      - series: grpc_server_handling_seconds_bucket{job="failing", grpc_type="unary", le="1"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="failing", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      - series: grpc_server_handled_total{job="slow", grpc_code="OK"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="slow", grpc_type="unary", le="1"}
        values: 0+989x20 20780+1000x9
      - series: grpc_server_handling_seconds_bucket{job="slow", grpc_type="unary", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="slow", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      # No traffic, and errors that are the client's.
      - series: grpc_server_handled_total{job="idle", grpc_code="OK"}
        values: 0+0x30
      - series: grpc_server_handled_total{job="idle", grpc_code="Unavailable"}
        values: 0+0x30
      - series: grpc_server_handling_seconds_bucket{job="idle", grpc_type="unary", le="1"}
        values: 0+0x30
      - series: grpc_server_handling_seconds_bucket{job="idle", grpc_type="unary", le="+Inf"}
        values: 0+0x30
      - series: grpc_server_handled_total{job="misused", grpc_code="OK"}
        values: 0+100x20 3000+1000x9
      - series: grpc_server_handled_total{job="misused", grpc_code="NotFound"}
        values: 0+900x20 18000+0x9
      - series: grpc_server_handling_seconds_bucket{job="misused", grpc_type="unary", le="1"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="misused", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      # A stream may take its time.
      - series: grpc_server_handled_total{job="streaming", grpc_code="OK"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="streaming", grpc_type="bidi_stream", le="1"}
        values: 0+0x20 1000+1000x9
      - series: grpc_server_handling_seconds_bucket{job="streaming", grpc_type="bidi_stream", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="streaming", grpc_type="bidi_stream", le="+Inf"}
        values: 0+1000x30
      # With parameters of their own.
      - series: grpc_server_handled_total{job="tuned-healthy", grpc_code="OK"}
        values: 0+0x20 1000+1000x9
      - series: grpc_server_handled_total{job="tuned-healthy", grpc_code="NotFound"}
        values: 0+400x20 8000+0x9
      - series: grpc_server_handled_total{job="tuned-healthy", grpc_code="Unavailable"}
        values: 0+600x20 12000+0x9
      - series: grpc_server_handling_seconds_bucket{job="tuned-healthy", grpc_type="unary", le="1"}
        values: 0+400x20 9000+1000x9
      - series: grpc_server_handling_seconds_bucket{job="tuned-healthy", grpc_type="unary", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="tuned-healthy", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      - series: grpc_server_handled_total{job="tuned-misused", grpc_code="OK"}
        values: 0+400x20 9000+1000x9
      - series: grpc_server_handled_total{job="tuned-misused", grpc_code="NotFound"}
        values: 0+600x20 12000+0x9
      - series: grpc_server_handling_seconds_bucket{job="tuned-misused", grpc_type="unary", le="1"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="tuned-misused", grpc_type="unary", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="tuned-misused", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      - series: grpc_server_handled_total{job="tuned-slow", grpc_code="OK"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="tuned-slow", grpc_type="unary", le="1"}
        values: 0+100x20 3000+1000x9
      - series: grpc_server_handling_seconds_bucket{job="tuned-slow", grpc_type="unary", le="5"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="tuned-slow", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      # Each of these lacks something. The silent ones have no series at all.
      - series: grpc_server_handled_total{job="untimed", grpc_type="unary", grpc_code="OK"}
        values: 0+9x30
      - series: grpc_server_handled_total{job="untyped", grpc_code="OK"}
        values: 0+9x30
      - series: grpc_server_handling_seconds_bucket{job="untyped", le="1"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="untyped", le="+Inf"}
        values: 0+1000x30
      - series: grpc_server_handled_total{job="uncoded", grpc_type="unary", status="OK"}
        values: 0+9x30
      - series: grpc_server_handling_seconds_bucket{job="uncoded", grpc_type="unary", le="1"}
        values: 0+1000x30
      - series: grpc_server_handling_seconds_bucket{job="uncoded", grpc_type="unary", le="+Inf"}
        values: 0+1000x30
      - series: grpc_server_handled_total{job="only-streams", grpc_type="SERVER_STREAMING", code="OK", grpc_code="OK"}
        values: 0+9x30
      - series: grpc_server_handled_total{job="unused", grpc_type="unary", grpc_code="OK"}
        values: 0+0x30

    # Each check lists every service that has the alert, so all others are quiet.
    alert_rule_test:
      # Only the alert whose wait is overridden fires at once.
      - eval_time: 1m
        alertname: HighGRPCErrorRate
        exp_alerts: &HighGRPCErrorRate
          - exp_labels_subset: {service: tuned-misused, severity: info}
      - {eval_time: 5m, alertname: HighGRPCErrorRate, exp_alerts: *HighGRPCErrorRate}
      - {eval_time: 5m, alertname: HighGRPCLatency, exp_alerts: []}
      - {eval_time: 5m, alertname: NoGRPCMetrics, exp_alerts: []}
      - {eval_time: 5m, alertname: NoGRPCCodeLabel, exp_alerts: []}
      - {eval_time: 5m, alertname: NoGRPCLatencyHistogram, exp_alerts: []}
      # Errors wait for 5 minutes, and all else for 10.
      - eval_time: 9m
        alertname: HighGRPCErrorRate
        exp_alerts: &HighGRPCErrorRateLater
          - exp_labels_subset: {service: tuned-misused, severity: info}
          - exp_labels_subset: {service: failing, severity: critical}
            exp_annotations_subset:
              summary: failing fails 5.1% of its calls
      - {eval_time: 9m, alertname: HighGRPCLatency, exp_alerts: []}
      - {eval_time: 9m, alertname: NoGRPCMetrics, exp_alerts: []}
      - {eval_time: 9m, alertname: NoGRPCCodeLabel, exp_alerts: []}
      - {eval_time: 9m, alertname: NoGRPCLatencyHistogram, exp_alerts: []}
      - {eval_time: 11m, alertname: HighGRPCErrorRate, exp_alerts: *HighGRPCErrorRateLater}
      - eval_time: 11m
        alertname: HighGRPCLatency
        exp_alerts:
          - exp_labels_subset: {service: slow, severity: warning}
          - exp_labels_subset: {service: tuned-slow, severity: warning}
      - eval_time: 11m
        alertname: NoGRPCMetrics
        exp_alerts: &NoGRPCMetrics
          - exp_labels_subset: {service: silent, severity: warning, job: silent}
            exp_annotations_subset:
              summary: silent reports no grpc_server_handled_total
      - eval_time: 11m
        alertname: NoGRPCCodeLabel
        exp_alerts: &NoGRPCCodeLabel
          - exp_labels_subset: {service: uncoded, severity: warning}
      - eval_time: 11m
        alertname: NoGRPCLatencyHistogram
        exp_alerts: &NoGRPCLatencyHistogram
          - exp_labels_subset: {service: untimed, severity: warning}
          - exp_labels_subset: {service: untyped, severity: warning}
      # Errors and slowness are over. What is missing still is.
      - {eval_time: 26m, alertname: HighGRPCErrorRate, exp_alerts: []}
      - {eval_time: 26m, alertname: HighGRPCLatency, exp_alerts: []}
      - {eval_time: 26m, alertname: NoGRPCMetrics, exp_alerts: *NoGRPCMetrics}
      - {eval_time: 26m, alertname: NoGRPCCodeLabel, exp_alerts: *NoGRPCCodeLabel}
      - {eval_time: 26m, alertname: NoGRPCLatencyHistogram, exp_alerts: *NoGRPCLatencyHistogram}
