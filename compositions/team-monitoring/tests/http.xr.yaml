# The services that http.test.yaml gives series to.
apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: http
  namespace: shop
spec:
  notifications:
    - {name: all, webhook: {url: "https://example.com/alerts"}}
  services:
    - name: healthy
      packs: &defaults
        - name: http
    - {name: failing, packs: *defaults}
    - {name: slow, packs: *defaults}
    - {name: idle, packs: *defaults}
    - {name: misused, packs: *defaults}
    - {name: silent, packs: *defaults}
    - {name: untimed, packs: *defaults}
    - {name: untimed-idle, packs: *defaults}
    - {name: summarized, packs: *defaults}
    - {name: uncoded, packs: *defaults}
    - {name: uncounted, packs: *defaults}
    - {name: unused, packs: *defaults}
    - name: tuned-healthy
      packs: &tuned
        - name: http
          params: {errorCodes: "404", errorRatio: 0.5, quantile: 0.5, latencySeconds: 2}
          overrides:
            HighErrorRate: {severity: info, for: 0s}
          disable: [NoRequestMetrics]
    - {name: tuned-misused, packs: *tuned}
    - {name: tuned-slow, packs: *tuned}
    - {name: tuned-silent, packs: *tuned}
