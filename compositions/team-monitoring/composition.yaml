apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: team-monitoring
spec:
  compositeTypeRef:
    apiVersion: platform.cortexmetrics.io/v1alpha1
    kind: TeamMonitoring
  mode: Pipeline
  pipeline:
    - step: expand
      functionRef:
        name: function-team-monitoring
      input:
        apiVersion: fn.cortexmetrics.io/v1alpha1
        kind: Input
        tenant:
          # One tenant for each namespace. A fixed id makes a tenant that teams share.
          id: ${xr.metadata.namespace}
          providerConfigRef:
            kind: ClusterProviderConfig
            name: default
        # Standard alerts. Change them, or add your own: docs/packs.md has the format.
        packs:
          http:
            description: An HTTP service with a request counter and a latency histogram.
            params:
              requests: {type: metric, default: http_requests_total}
              histogram: {type: metric, default: http_request_duration_seconds}
              codeLabel: {type: label, default: code}
              errorCodes: {type: regex, default: "5.."}
              errorRatio: {type: number, default: 0.05, min: 0, max: 1}
              latencySeconds: {type: number, default: 1, min: 0}
              quantile: {type: number, default: 0.99, min: 0, max: 1}
              window: {type: duration, default: 5m}
              threshold: {type: number, default: 1, min: 0, description: 'For the SLO latency, in seconds.'}
            # The queries are not summed, so that a developer can group by any label. A total that needs
            # the code's label reports missing data where it would otherwise see no errors.
            slos:
              availability:
                errors: rate($requests{$selector, $codeLabel=~"$errorCodes"}[$window])
                total: rate($requests{$selector, $codeLabel!=""}[$window])
              latency:
                description: A request is bad if it takes more than $threshold s.
                latency: {histogram: $histogram, threshold: $threshold}
            rules:
              - alert: HighErrorRate
                expr: |
                  sum(rate($requests{$selector, $codeLabel=~"$errorCodes"}[$window]))
                  /
                  sum(rate($requests{$selector}[$window])) > $errorRatio
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $service fails {{ $value | humanizePercentage }} of its requests
              # The classic histogram, then the native one. Neither result has labels, so `or` keeps one.
              # A classic quantile stops at the highest bound, so the last branch asks whether it lies beyond.
              - alert: HighLatency
                expr: |
                  histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector}[$window]))) > $latencySeconds
                  or
                  histogram_quantile($quantile, sum(rate($histogram{$selector}[$window]))) > $latencySeconds
                  or
                  (
                    histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector}[$window]))) == $latencySeconds
                    and max(sum by (le) (rate($histogram_bucket{$selector, le!="+Inf"}[$window])))
                    < $quantile * sum(rate($histogram_bucket{$selector, le="+Inf"}[$window]))
                  )
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service takes {{ $value | humanizeDuration }} to answer, at quantile $quantile
              - alert: NoRequestMetrics
                expr: absent($requests{$selector})
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no $requests
                  description: >-
                    Nothing matches $requests{$selector}.
                    The service is down, is not scraped, or has other labels than its selector says.
              # The next two read the counter's value and not its rate, so that they do not resolve
              # whenever the service is idle.
              - alert: NoCodeLabel
                guards: HighErrorRate
                expr: |
                  sum($requests{$selector}) > 0
                  unless count($requests{$selector, $codeLabel!=""})
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no label $codeLabel, so HighErrorRate cannot fire
                  description: >-
                    Nothing matches $requests{$selector, $codeLabel!=""}.
                    Set the pack's parameter codeLabel to the label that holds the status code.
              # A summary has the same name as a native histogram. histogram_count passes over it.
              # The quantile, of a histogram with nothing but +Inf filled, is the highest finite bound.
              - alert: NoLatencyHistogram
                guards: HighLatency
                expr: |
                  sum($requests{$selector}) > 0
                  unless histogram_quantile(1, count by (le) ($histogram_bucket{$selector, le="+Inf"}) or 0 * count by (le) ($histogram_bucket{$selector})) >= $latencySeconds
                  unless count(histogram_count($histogram{$selector}))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no histogram $histogram that reaches $latencySeconds s, so HighLatency cannot fire
                  description: >-
                    Nothing matches $histogram_bucket{$selector} with a finite bound of $latencySeconds or more,
                    and there is no such native histogram. Export it, set the pack's parameter histogram
                    or latencySeconds, or disable HighLatency.
          grpc:
            description: >-
              A gRPC server with the metrics of go-grpc-prometheus, go-grpc-middleware,
              java-grpc-prometheus or py-grpc-prometheus.
            params:
              requests:
                type: metric
                default: grpc_server_handled_total
                # Java's library leaves the suffix to its Prometheus client, and old ones add none.
                alternatives: [grpc_server_handled]
              # The alternatives of these two are those of Python's legacy mode, and Java's histogram.
              histogram:
                type: metric
                default: grpc_server_handling_seconds
                alternatives: [grpc_server_handled_latency_seconds]
              codeLabel: {type: label, default: grpc_code, alternatives: [code]}
              errorCodes:
                type: regex
                description: The codes for which the server is to blame. Go writes DataLoss, the others DATA_LOSS.
                default: (?i)Unknown|Deadline_?Exceeded|Unimplemented|Internal|Unavailable|Data_?Loss
              errorRatio: {type: number, default: 0.05, min: 0, max: 1}
              latencySeconds: {type: number, default: 1, min: 0}
              quantile: {type: number, default: 0.99, min: 0, max: 1}
              window: {type: duration, default: 5m}
              threshold: {type: number, default: 1, min: 0, description: 'For the SLO latency, in seconds.'}
            slos:
              availability:
                errors: $anyOf(rate($requests{$selector, $codeLabel=~"$errorCodes"}[$window]))
                total: $anyOf(rate($requests{$selector, $codeLabel!=""}[$window]))
              latency:
                description: A unary call is bad if it takes more than $threshold s.
                latency:
                  histogram: $anyOf($histogram)
                  threshold: $threshold
                  matchers: grpc_type=~"(?i)unary"
            rules:
              - alert: HighGRPCErrorRate
                expr: |
                  sum($anyOf(rate($requests{$selector, $codeLabel=~"$errorCodes"}[$window])))
                  /
                  sum($anyOf(rate($requests{$selector}[$window]))) > $errorRatio
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $service fails {{ $value | humanizePercentage }} of its calls
              # A stream lasts as long as it likes, so only unary calls count.
              - alert: HighGRPCLatency
                expr: |
                  $anyOf(histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector, grpc_type=~"(?i)unary"}[$window]))) > $latencySeconds)
                  or
                  $anyOf(histogram_quantile($quantile, sum(rate($histogram{$selector, grpc_type=~"(?i)unary"}[$window]))) > $latencySeconds)
                  or
                  $anyOf(
                    histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector, grpc_type=~"(?i)unary"}[$window]))) == $latencySeconds
                    and max(sum by (le) (rate($histogram_bucket{$selector, grpc_type=~"(?i)unary", le!="+Inf"}[$window])))
                    < $quantile * sum(rate($histogram_bucket{$selector, grpc_type=~"(?i)unary", le="+Inf"}[$window]))
                  )
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service takes {{ $value | humanizeDuration }} to answer, at quantile $quantile
              # Only around a single selector does absent give the alert that selector's labels.
              - alert: NoGRPCMetrics
                expr: absent($requests{$selector}) unless on () $anyOf($requests{$selector})
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no $requests
                  description: >-
                    Nothing matches $anyOf($requests{$selector}).
                    The service is down, is not scraped, or has other labels than its selector says.
              - alert: NoGRPCCodeLabel
                guards: HighGRPCErrorRate
                expr: |
                  sum($anyOf($requests{$selector})) > 0
                  unless count($anyOf($requests{$selector, $codeLabel!=""}))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no label $codeLabel, so HighGRPCErrorRate cannot fire
                  description: >-
                    Nothing matches $anyOf($requests{$selector, $codeLabel!=""}).
                    Set the pack's parameter codeLabel to the label that holds the status code.
              # Calls that have no grpc_type may be unary, so they need a histogram too.
              - alert: NoGRPCLatencyHistogram
                guards: HighGRPCLatency
                expr: |
                  sum($anyOf($requests{$selector, grpc_type=~"(?i)unary|"})) > 0
                  unless $anyOf(histogram_quantile(1, count by (le) ($histogram_bucket{$selector, grpc_type!="", le="+Inf"}) or 0 * count by (le) ($histogram_bucket{$selector, grpc_type!=""})) >= $latencySeconds)
                  unless count($anyOf(histogram_count($histogram{$selector, grpc_type!=""})))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no histogram $histogram that reaches $latencySeconds s, so HighGRPCLatency cannot fire
                  description: >-
                    Nothing matches $anyOf($histogram_bucket{$selector, grpc_type!=""}) with a finite
                    bound of $latencySeconds or more, and there is no such native histogram. The gRPC
                    libraries export it only when told to. Turn it on, set the pack's parameter histogram
                    or latencySeconds, or disable HighGRPCLatency.
          otel-http:
            description: An HTTP server with OpenTelemetry's http.server.request.duration.
            # OpenTelemetry's job is service.name, after service.namespace and a slash if that is set.
            defaultSelector: job=~"($serviceNamespace/)?$service"
            params:
              serviceNamespace: {type: string, default: "${xr.metadata.namespace}"}
              histogram:
                type: metric
                default: http_server_request_duration_seconds
                # Cortex 1.17 adds no unit to the name, and later ones can be told not to.
                alternatives: [http_server_request_duration]
              codeLabel: {type: label, default: http_response_status_code}
              errorCodes: {type: regex, default: "5.."}
              errorRatio: {type: number, default: 0.05, min: 0, max: 1}
              latencySeconds: {type: number, default: 1, min: 0}
              quantile: {type: number, default: 0.99, min: 0, max: 1}
              window: {type: duration, default: 5m}
              threshold: {type: number, default: 1, min: 0, description: 'For the SLO latency, in seconds.'}
            slos:
              # It counts requests as HighOTelErrorRate does.
              availability:
                errors: |
                  $anyOf(rate($histogram_count{$selector, $codeLabel=~"$errorCodes"}[$window]))
                  or $anyOf(histogram_count(rate($histogram{$selector, $codeLabel=~"$errorCodes"}[$window])))
                  or $anyOf(rate($histogram_count{$selector, $codeLabel="", error_type!=""}[$window]))
                  or $anyOf(histogram_count(rate($histogram{$selector, $codeLabel="", error_type!=""}[$window])))
                total: |
                  $anyOf(rate($histogram_count{$selector}[$window]))
                  or $anyOf(histogram_count(rate($histogram{$selector}[$window])))
              latency:
                description: A request is bad if it takes more than $threshold s.
                latency: {histogram: $anyOf($histogram), threshold: $threshold}
            rules:
              # The histogram counts the requests. One that is both classic and native has the same
              # labels twice, so `or` counts it once. A request that failed before it had a status
              # code has only error_type.
              - alert: HighOTelErrorRate
                expr: |
                  sum(
                    $anyOf(rate($histogram_count{$selector, $codeLabel=~"$errorCodes"}[$window]))
                    or $anyOf(histogram_count(rate($histogram{$selector, $codeLabel=~"$errorCodes"}[$window])))
                    or $anyOf(rate($histogram_count{$selector, $codeLabel="", error_type!=""}[$window]))
                    or $anyOf(histogram_count(rate($histogram{$selector, $codeLabel="", error_type!=""}[$window])))
                  )
                  /
                  sum(
                    $anyOf(rate($histogram_count{$selector}[$window]))
                    or $anyOf(histogram_count(rate($histogram{$selector}[$window])))
                  ) > $errorRatio
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $service fails {{ $value | humanizePercentage }} of its requests
              - alert: HighOTelLatency
                expr: |
                  $anyOf(histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector}[$window]))) > $latencySeconds)
                  or
                  $anyOf(histogram_quantile($quantile, sum(rate($histogram{$selector}[$window]))) > $latencySeconds)
                  or
                  $anyOf(
                    histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector}[$window]))) == $latencySeconds
                    and max(sum by (le) (rate($histogram_bucket{$selector, le!="+Inf"}[$window])))
                    < $quantile * sum(rate($histogram_bucket{$selector, le="+Inf"}[$window]))
                  )
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service takes {{ $value | humanizeDuration }} to answer, at quantile $quantile
              - alert: NoOTelMetrics
                expr: absent($anyOf($histogram_count{$selector} or histogram_count($histogram{$selector})))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no $histogram
                  description: >-
                    Nothing matches $anyOf($histogram_count{$selector}), and there is no such native
                    histogram. The service is down, has had no request since it started, or has other
                    names or labels than these.
              - alert: NoOTelCodeLabel
                guards: HighOTelErrorRate
                expr: |
                  sum($anyOf($histogram_count{$selector, error_type=""} or histogram_count($histogram{$selector, error_type=""}))) > 0
                  unless count($anyOf($histogram_count{$selector, $codeLabel!=""} or histogram_count($histogram{$selector, $codeLabel!=""})))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no label $codeLabel, so HighOTelErrorRate misses failed requests
                  description: >-
                    Nothing matches $anyOf($histogram_count{$selector, $codeLabel!=""}).
                    Set the pack's parameter codeLabel to the label that holds the status code.
              # The first line names both kinds, or a native one alone would be reported as missing series.
              - alert: NoOTelLatencyHistogram
                guards: HighOTelLatency
                expr: |
                  sum($anyOf($histogram_count{$selector} or histogram_count($histogram{$selector}))) > 0
                  unless $anyOf(histogram_quantile(1, count by (le) ($histogram_bucket{$selector, le="+Inf"}) or 0 * count by (le) ($histogram_bucket{$selector})) >= $latencySeconds)
                  unless count($anyOf(histogram_count($histogram{$selector})))
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no bucket of $histogram that reaches $latencySeconds s, so HighOTelLatency cannot fire
                  description: >-
                    Nothing matches $anyOf($histogram_bucket{$selector}) with a finite bound of
                    $latencySeconds or more, and there is no such native histogram. Stop dropping the
                    buckets, lower the pack's parameter latencySeconds, or disable HighOTelLatency.
          kubernetes-workload:
            description: >-
              A Deployment or StatefulSet, as kube-state-metrics sees it. Those series do not carry
              the service's own labels, so this pack goes by name and not by the selector.
            params:
              namespace: {type: string, default: "${xr.metadata.namespace}"}
              workload: {type: string, default: $service}
              restarts: {type: number, default: 3, min: 1, description: Within 15 minutes.}
              clusterLabel: {type: label, default: cluster, description: Tells a tenant's clusters apart.}
            rules:
              # In the next two, `max by` drops the labels of kube-state-metrics' own pod. It comes after
              # the comparison, so that a healthy cluster cannot hide a broken one. While that pod is
              # being replaced there are no series, so the last values stand in and `for` keeps counting.
              - alert: WorkloadDown
                expr: |
                  max by ($clusterLabel, namespace, deployment, statefulset) (
                    kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload} == 0
                    and kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload} > 0
                    or
                    kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload} == 0
                    and kube_statefulset_replicas{namespace=$namespace, statefulset=$workload} > 0
                    or
                    (
                      last_over_time(kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload}[3m]) == 0
                      and last_over_time(kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}[3m]) > 0
                      or
                      last_over_time(kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload}[3m]) == 0
                      and last_over_time(kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}[3m]) > 0
                    )
                    unless on ($clusterLabel) (
                      kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}
                      or kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}
                    )
                  )
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $workload has no replica that is available
              - alert: ReplicasUnavailable
                expr: |
                  max by ($clusterLabel, namespace, deployment, statefulset) (
                    kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}
                    - kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload} > 0
                    or
                    kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}
                    - kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload} > 0
                    or
                    (
                      last_over_time(kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}[3m])
                      - last_over_time(kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload}[3m]) > 0
                      or
                      last_over_time(kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}[3m])
                      - last_over_time(kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload}[3m]) > 0
                    )
                    unless on ($clusterLabel) (
                      kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}
                      or kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}
                    )
                  )
                for: 15m
                labels: {severity: warning}
                annotations:
                  summary: $workload lacks {{ $value }} of its replicas
              # The pattern is how Kubernetes names pods. It keeps checkout-worker's out of checkout's.
              # Every pod of kube-state-metrics reports the same count, so the newest less the lowest is
              # right however many there were. A sum of `increase` would count each restart once for each.
              - alert: FrequentRestarts
                expr: |
                  sum by ($clusterLabel, pod, container) (
                    max by ($clusterLabel, pod, uid, container) (
                      last_over_time(kube_pod_container_status_restarts_total{namespace=$namespace, pod=~"$workload-([0-9]+|[b-df-hj-np-tv-xz2-9]{5,10}-[a-z0-9]{5})"}[15m])
                    )
                    -
                    min by ($clusterLabel, pod, uid, container) (
                      min_over_time(kube_pod_container_status_restarts_total{namespace=$namespace, pod=~"$workload-([0-9]+|[b-df-hj-np-tv-xz2-9]{5,10}-[a-z0-9]{5})"}[15m])
                    )
                  ) >= $restarts
                labels: {severity: warning}
                annotations:
                  summary: Container {{ $labels.container }} of {{ $labels.pod }} keeps restarting
              - alert: WorkloadMissing
                expr: |
                  absent(
                    kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}
                    or kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}
                  )
                for: 15m
                labels: {severity: warning}
                annotations:
                  summary: There is no Deployment or StatefulSet $workload in $namespace
                  description: >-
                    Nothing matches kube_deployment_spec_replicas{namespace="$namespace", deployment="$workload"}
                    or kube_statefulset_replicas{namespace="$namespace", statefulset="$workload"}.
                    Set the pack's parameters workload and namespace, or send the tenant kube-state-metrics' series.
