rule_files: [../composition.yaml, otel-http.xr.yaml]
tests:
  - name: alerts after its wait on errors, slowness and what is missing
    interval: 1m
    input_series:
      # Of 100 requests a minute, few fail, or the errors are the client's.
      - series: http_server_request_duration_seconds_count{job="healthy", http_response_status_code="200"}
        values: 0+96x30
      - series: http_server_request_duration_seconds_count{job="healthy", http_response_status_code="503", error_type="503"}
        values: 0+4x30
      - series: http_server_request_duration_seconds_bucket{job="healthy", http_response_status_code="200", le="1"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="healthy", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_count{job="misused", http_response_status_code="200"}
        values: 0+10x30
      - series: http_server_request_duration_seconds_count{job="misused", http_response_status_code="404"}
        values: 0+90x30
      - series: http_server_request_duration_seconds_bucket{job="misused", http_response_status_code="200", le="1"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="misused", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      # Six fail and half are slow, under each name that the series may have.
      - series: http_server_request_duration_seconds_count{job="plain", http_response_status_code="200"}
        values: 0+94x30
      - series: http_server_request_duration_seconds_count{job="plain", http_response_status_code="503", error_type="503"}
        values: 0+6x30
      - series: http_server_request_duration_seconds_bucket{job="plain", http_response_status_code="200", le="1"}
        values: 0+50x30
      - series: http_server_request_duration_seconds_bucket{job="plain", http_response_status_code="200", le="5"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="plain", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      - series: http_server_request_duration_count{job="unitless", http_response_status_code="200"}
        values: 0+94x30
      - series: http_server_request_duration_count{job="unitless", http_response_status_code="503", error_type="503"}
        values: 0+6x30
      - series: http_server_request_duration_bucket{job="unitless", http_response_status_code="200", le="1"}
        values: 0+50x30
      - series: http_server_request_duration_bucket{job="unitless", http_response_status_code="200", le="5"}
        values: 0+100x30
      - series: http_server_request_duration_bucket{job="unitless", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_count{job="shop/namespaced", http_response_status_code="200"}
        values: 0+94x30
      - series: http_server_request_duration_seconds_count{job="shop/namespaced", http_response_status_code="503", error_type="503"}
        values: 0+6x30
      - series: http_server_request_duration_seconds_bucket{job="shop/namespaced", http_response_status_code="200", le="1"}
        values: 0+50x30
      - series: http_server_request_duration_seconds_bucket{job="shop/namespaced", http_response_status_code="200", le="5"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="shop/namespaced", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      # A request that failed before it had a status code.
      - series: http_server_request_duration_seconds_count{job="dropping", http_response_status_code="200"}
        values: 0+94x30
      - series: http_server_request_duration_seconds_count{job="dropping", error_type="timeout"}
        values: 0+6x30
      - series: http_server_request_duration_seconds_bucket{job="dropping", http_response_status_code="200", le="1"}
        values: 0+50x30
      - series: http_server_request_duration_seconds_bucket{job="dropping", http_response_status_code="200", le="5"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="dropping", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      # Another namespace's service of the same name.
      - series: http_server_request_duration_seconds_count{job="search/foreign", http_response_status_code="200"}
        values: 0+94x30
      - series: http_server_request_duration_seconds_count{job="search/foreign", http_response_status_code="503", error_type="503"}
        values: 0+6x30
      - series: http_server_request_duration_seconds_bucket{job="search/foreign", http_response_status_code="200", le="1"}
        values: 0+50x30
      - series: http_server_request_duration_seconds_bucket{job="search/foreign", http_response_status_code="200", le="5"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="search/foreign", http_response_status_code="200", le="+Inf"}
        values: 0+100x30
      # Each of these lacks something. The silent one has no series at all.
      - series: http_server_request_duration_seconds_count{job="untimed", http_response_status_code="200"}
        values: 0+9x30
      - series: http_server_request_duration_seconds_count{job="uncoded", http_status_code="200"}
        values: 0+9x30
      - series: http_server_request_duration_seconds_bucket{job="uncoded", le="1"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="uncoded", le="+Inf"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_count{job="only-dropping", error_type="timeout"}
        values: 0+9x30
      - series: http_server_request_duration_seconds_bucket{job="only-dropping", le="1"}
        values: 0+100x30
      - series: http_server_request_duration_seconds_bucket{job="only-dropping", le="+Inf"}
        values: 0+100x30

    # Each check lists every service that has the alert, so all others are quiet.
    alert_rule_test:
      - {eval_time: 5m, alertname: HighOTelErrorRate, exp_alerts: []}
      - {eval_time: 5m, alertname: HighOTelLatency, exp_alerts: []}
      - {eval_time: 5m, alertname: NoOTelMetrics, exp_alerts: []}
      - {eval_time: 5m, alertname: NoOTelCodeLabel, exp_alerts: []}
      - {eval_time: 5m, alertname: NoOTelLatencyHistogram, exp_alerts: []}
      - eval_time: 15m
        alertname: HighOTelErrorRate
        exp_alerts:
          - exp_labels_subset: {service: plain, severity: critical}
            exp_annotations_subset:
              summary: plain fails 6% of its requests
          - exp_labels_subset: {service: unitless, severity: critical}
          - exp_labels_subset: {service: namespaced, severity: critical}
          - exp_labels_subset: {service: dropping, severity: critical}
          - exp_labels_subset: {service: only-dropping, severity: critical}
      - eval_time: 15m
        alertname: HighOTelLatency
        exp_alerts:
          - exp_labels_subset: {service: plain, severity: warning}
          - exp_labels_subset: {service: unitless, severity: warning}
          - exp_labels_subset: {service: namespaced, severity: warning}
          - exp_labels_subset: {service: dropping, severity: warning}
      - eval_time: 15m
        alertname: NoOTelMetrics
        exp_alerts:
          - exp_labels_subset: {service: foreign, severity: warning}
          - exp_labels_subset: {service: silent, severity: warning}
      - eval_time: 15m
        alertname: NoOTelCodeLabel
        exp_alerts:
          - exp_labels_subset: {service: uncoded, severity: warning}
      - eval_time: 15m
        alertname: NoOTelLatencyHistogram
        exp_alerts:
          - exp_labels_subset: {service: untimed, severity: warning}
