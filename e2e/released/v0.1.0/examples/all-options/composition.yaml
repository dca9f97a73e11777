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
              - alert: HighLatency
                expr: |
                  histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector}[$window])))
                  > $latencySeconds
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
                  description: It is down, is not scraped, or has other labels than its selector says.
          grpc:
            description: A gRPC server with the metrics of go-grpc-prometheus or its equivalents.
            params:
              requests: {type: metric, default: grpc_server_handled_total}
              histogram: {type: metric, default: grpc_server_handling_seconds}
              errorCodes:
                type: regex
                description: The codes for which the server is to blame.
                default: Unknown|DeadlineExceeded|Unimplemented|Internal|Unavailable|DataLoss
              errorRatio: {type: number, default: 0.05, min: 0, max: 1}
              latencySeconds: {type: number, default: 1, min: 0}
              quantile: {type: number, default: 0.99, min: 0, max: 1}
              window: {type: duration, default: 5m}
            rules:
              - alert: HighGRPCErrorRate
                expr: |
                  sum(rate($requests{$selector, grpc_code=~"$errorCodes"}[$window]))
                  /
                  sum(rate($requests{$selector}[$window])) > $errorRatio
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $service fails {{ $value | humanizePercentage }} of its calls
              # A stream lasts as long as it likes, so only unary calls count.
              - alert: HighGRPCLatency
                expr: |
                  histogram_quantile($quantile, sum by (le) (rate($histogram_bucket{$selector, grpc_type="unary"}[$window])))
                  > $latencySeconds
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service takes {{ $value | humanizeDuration }} to answer, at quantile $quantile
              - alert: NoGRPCMetrics
                expr: absent($requests{$selector})
                for: 10m
                labels: {severity: warning}
                annotations:
                  summary: $service reports no $requests
                  description: It is down, is not scraped, or has other labels than its selector says.
          kubernetes-workload:
            description: >-
              A Deployment or StatefulSet, as kube-state-metrics sees it. Those series do not carry
              the service's own labels, so this pack goes by name and not by the selector.
            params:
              namespace: {type: string, default: "${xr.metadata.namespace}"}
              workload: {type: string, default: $service}
              restarts: {type: number, default: 3, min: 1, description: Within 15 minutes.}
            rules:
              - alert: WorkloadDown
                expr: |
                  (
                    kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload} == 0
                    and kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload} > 0
                  )
                  or
                  (
                    kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload} == 0
                    and kube_statefulset_replicas{namespace=$namespace, statefulset=$workload} > 0
                  )
                for: 5m
                labels: {severity: critical}
                annotations:
                  summary: $workload has no replica that is available
              - alert: ReplicasUnavailable
                expr: |
                  kube_deployment_spec_replicas{namespace=$namespace, deployment=$workload}
                  - kube_deployment_status_replicas_available{namespace=$namespace, deployment=$workload} > 0
                  or
                  kube_statefulset_replicas{namespace=$namespace, statefulset=$workload}
                  - kube_statefulset_status_replicas_ready{namespace=$namespace, statefulset=$workload} > 0
                for: 15m
                labels: {severity: warning}
                annotations:
                  summary: $workload lacks {{ $value }} of its replicas
              # The pattern is how Kubernetes names pods. It keeps checkout-worker's out of checkout's.
              - alert: FrequentRestarts
                expr: |
                  sum by (pod, container) (
                    increase(kube_pod_container_status_restarts_total{namespace=$namespace, pod=~"$workload-([0-9]+|[b-df-hj-np-tv-xz2-9]{5,10}-[a-z0-9]{5})"}[15m])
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
