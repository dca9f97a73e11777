# The services that kubernetes-workload.test.yaml gives series to.
apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: kubernetes-workload
  namespace: shop
spec:
  notifications:
    - {name: all, webhook: {url: "https://example.com/alerts"}}
  services:
    - name: healthy-deployment
      packs: &defaults
        - name: kubernetes-workload
    - {name: surging-deployment, packs: *defaults}
    - {name: parked-deployment, packs: *defaults}
    - {name: short-deployment, packs: *defaults}
    - {name: down-deployment, packs: *defaults}
    - {name: elsewhere-deployment, packs: *defaults}
    - {name: healthy-statefulset, packs: *defaults}
    - {name: surging-statefulset, packs: *defaults}
    - {name: parked-statefulset, packs: *defaults}
    - {name: short-statefulset, packs: *defaults}
    - {name: down-statefulset, packs: *defaults}
    - {name: elsewhere-statefulset, packs: *defaults}
    - name: restarting
      packs:
        - {name: kubernetes-workload, params: {workload: shop.v2}, disable: [WorkloadMissing]}
