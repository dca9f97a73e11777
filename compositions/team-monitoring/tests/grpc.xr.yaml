# The services that grpc.test.yaml gives series to.
apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: grpc
  namespace: shop
spec:
  notifications:
    - {name: all, webhook: {url: "https://example.com/alerts"}}
  services:
    - name: healthy
      packs: &defaults
        - name: grpc
    - {name: failing, packs: *defaults}
    - {name: slow, packs: *defaults}
    - {name: idle, packs: *defaults}
    - {name: misused, packs: *defaults}
    - {name: silent, packs: *defaults}
    - {name: streaming, packs: *defaults}
    - {name: untimed, packs: *defaults}
    - {name: untyped, packs: *defaults}
    - {name: uncoded, packs: *defaults}
    - {name: only-streams, packs: *defaults}
    - {name: unused, packs: *defaults}
    - name: tuned-healthy
      packs: &tuned
        - name: grpc
          params: {errorCodes: "NotFound", errorRatio: 0.5, quantile: 0.5, latencySeconds: 2}
          overrides:
            HighGRPCErrorRate: {severity: info, for: 0s}
          disable: [NoGRPCMetrics]
    - {name: tuned-misused, packs: *tuned}
    - {name: tuned-slow, packs: *tuned}
    - {name: tuned-silent, packs: *tuned}
