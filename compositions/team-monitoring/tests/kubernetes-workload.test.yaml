rule_files: [../composition.yaml, kubernetes-workload.xr.yaml]
tests:
  - name: watches the replicas of Deployments and StatefulSets, and the restarts of their pods
    interval: 1m
    input_series:
      # For 20 minutes some have other replicas available than they want.
      - series: kube_deployment_spec_replicas{namespace="shop", deployment="healthy-deployment"}
        values: 3+0x35
      - series: kube_deployment_status_replicas_available{namespace="shop", deployment="healthy-deployment"}
        values: 3+0x35
      - series: kube_deployment_spec_replicas{namespace="shop", deployment="surging-deployment"}
        values: 3+0x35
      - series: kube_deployment_status_replicas_available{namespace="shop", deployment="surging-deployment"}
        values: 4+0x19 3+0x15
      - series: kube_deployment_spec_replicas{namespace="shop", deployment="parked-deployment"}
        values: 0+0x35
      - series: kube_deployment_status_replicas_available{namespace="shop", deployment="parked-deployment"}
        values: 0+0x35
      - series: kube_deployment_spec_replicas{namespace="shop", deployment="short-deployment"}
        values: 3+0x35
      - series: kube_deployment_status_replicas_available{namespace="shop", deployment="short-deployment"}
        values: 2+0x19 3+0x15
      - series: kube_deployment_spec_replicas{namespace="shop", deployment="down-deployment"}
        values: 3+0x35
      - series: kube_deployment_status_replicas_available{namespace="shop", deployment="down-deployment"}
        values: 0+0x19 3+0x15
      - series: kube_deployment_spec_replicas{namespace="search", deployment="elsewhere-deployment"}
        values: 3+0x35
      - series: kube_deployment_status_replicas_available{namespace="search", deployment="elsewhere-deployment"}
        values: 0+0x19 3+0x15
      - series: kube_statefulset_replicas{namespace="shop", statefulset="healthy-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="shop", statefulset="healthy-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_replicas{namespace="shop", statefulset="surging-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="shop", statefulset="surging-statefulset"}
        values: 4+0x19 3+0x15
      - series: kube_statefulset_replicas{namespace="shop", statefulset="parked-statefulset"}
        values: 0+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="shop", statefulset="parked-statefulset"}
        values: 0+0x35
      - series: kube_statefulset_replicas{namespace="shop", statefulset="short-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="shop", statefulset="short-statefulset"}
        values: 2+0x19 3+0x15
      - series: kube_statefulset_replicas{namespace="shop", statefulset="down-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="shop", statefulset="down-statefulset"}
        values: 0+0x19 3+0x15
      - series: kube_statefulset_replicas{namespace="search", statefulset="elsewhere-statefulset"}
        values: 3+0x35
      - series: kube_statefulset_status_replicas_ready{namespace="search", statefulset="elsewhere-statefulset"}
        values: 0+0x19 3+0x15
      # The workload's own pods restart three times, or only twice.
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop.v2-7d9f8b6c54-x2x9z", container="app"}
        values: 0+0x15 1+1x2 3+0x20
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop.v2-0", container="app"}
        values: 0+0x15 1+1x2 3+0x20
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop.v2-1", container="app"}
        values: 0+0x15 1+1x1 2+0x20
      # These only look like its pods.
      - series: kube_pod_container_status_restarts_total{namespace="search", pod="shop.v2-2", container="app"}
        values: 0+0x15 1+1x8 9+0x20
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop-v2-0", container="app"}
        values: 0+0x15 1+1x8 9+0x20
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop.v2-worker-0", container="app"}
        values: 0+0x15 1+1x8 9+0x20
      - series: kube_pod_container_status_restarts_total{namespace="shop", pod="shop.v2-worker-7d9f8b6c54-x2x9z", container="app"}
        values: 0+0x15 1+1x8 9+0x20

    # Each check lists every service that has the alert, so all others are quiet.
    alert_rule_test:
      - {eval_time: 4m, alertname: WorkloadDown, exp_alerts: []}
      - {eval_time: 4m, alertname: ReplicasUnavailable, exp_alerts: []}
      - {eval_time: 4m, alertname: WorkloadMissing, exp_alerts: []}
      - {eval_time: 4m, alertname: FrequentRestarts, exp_alerts: []}
      # An outage waits for 5 minutes, and a shortage or a missing workload for 15.
      - eval_time: 14m
        alertname: WorkloadDown
        exp_alerts: &WorkloadDown
          - exp_labels_subset: {service: down-deployment, severity: critical}
          - exp_labels_subset: {service: down-statefulset, severity: critical}
      - {eval_time: 14m, alertname: ReplicasUnavailable, exp_alerts: []}
      - {eval_time: 14m, alertname: WorkloadMissing, exp_alerts: []}
      - {eval_time: 14m, alertname: FrequentRestarts, exp_alerts: []}
      - {eval_time: 15m, alertname: WorkloadDown, exp_alerts: *WorkloadDown}
      - eval_time: 15m
        alertname: ReplicasUnavailable
        exp_alerts:
          - exp_labels_subset: {service: short-deployment, severity: warning}
          - exp_labels_subset: {service: short-statefulset, severity: warning}
          - exp_labels_subset: {service: down-deployment, severity: warning}
          - exp_labels_subset: {service: down-statefulset, severity: warning}
      - eval_time: 15m
        alertname: WorkloadMissing
        exp_alerts: &WorkloadMissing
          - exp_labels_subset: {service: elsewhere-deployment, severity: warning}
          - exp_labels_subset: {service: elsewhere-statefulset, severity: warning}
      - {eval_time: 15m, alertname: FrequentRestarts, exp_alerts: []}
      # The replicas are back.
      - {eval_time: 20m, alertname: WorkloadDown, exp_alerts: []}
      - {eval_time: 20m, alertname: ReplicasUnavailable, exp_alerts: []}
      - {eval_time: 20m, alertname: WorkloadMissing, exp_alerts: *WorkloadMissing}
      # Restarts count for 15 minutes.
      - eval_time: 25m
        alertname: FrequentRestarts
        exp_alerts:
          - exp_labels_subset: {pod: shop.v2-7d9f8b6c54-x2x9z}
          - exp_labels_subset: {pod: shop.v2-0}
            exp_annotations_subset:
              summary: Container app of shop.v2-0 keeps restarting
      - {eval_time: 35m, alertname: FrequentRestarts, exp_alerts: []}
