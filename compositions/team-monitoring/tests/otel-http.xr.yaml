# The services that otel-http.test.yaml gives series to.
apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: otel-http
  namespace: shop
spec:
  notifications:
    - {name: all, webhook: {url: "https://example.com/alerts"}}
  services:
    - name: healthy
      packs: &defaults
        - name: otel-http
    - {name: misused, packs: *defaults}
    - {name: plain, packs: *defaults}
    - {name: unitless, packs: *defaults}
    - {name: namespaced, packs: *defaults}
    - {name: dropping, packs: *defaults}
    - {name: foreign, packs: *defaults}
    - {name: untimed, packs: *defaults}
    - {name: uncoded, packs: *defaults}
    - {name: only-dropping, packs: *defaults}
    - {name: silent, packs: *defaults}
