apiVersion: platform.cortexmetrics.io/v1alpha1
kind: TeamMonitoring
metadata:
  name: search
  namespace: search
  annotations:
    # Connector is the only type of teams that Cortex takes before 1.20.
    cortexmetrics.io/ignore: retired-service
spec:
  services:
    - name: query
      selector: {job: search, component: query}
      packs:
        - name: grpc
          params: {latencySeconds: 0.25}
          overrides:
            HighGRPCLatency: {severity: critical, for: 30m}
        - name: kubernetes-workload
          params: {workload: search-query}
      slos:
        - name: latency
          description: Searches feel instant.
          objective: 99
          period: 28d
          latency: {histogram: grpc_server_handling_seconds, threshold: 0.5}
          ticket: {enabled: false}
          missingData: {for: 30m}
          runbookUrl: https://runbooks.example.com/search-latency
        - name: availability
          objective: 99.9
          template: grpc/availability
          params: {errorCodes: Internal|Unavailable}
          groupBy: [region]
          alertName: SearchErrors
          minEventsPerHour: 100
          budgetSpent: {enabled: true}
        - name: reachable
          objective: 99.5
          period: 7d
          errorRatio: 1 - avg_over_time(probe_success{job="search-probe"}[$window])
    - name: indexer
      packs:
        - name: kubernetes-workload
  heartbeat: {url: "https://switch.example.com/search", interval: 5m}
  maintenance:
    - name: reindex
      start: "2027-01-09T22:00:00Z"
      end: "2027-01-10T03:00:00+01:00"
      services: [indexer]
  notifications:
    - name: oncall
      severities: [critical]
      services: [query]
      repeatInterval: 1h
      opsgenie: {apiKeySecretRef: {name: alerting, key: opsgenie}}
    - name: office
      workingHours: {timeZone: Europe/Berlin, start: "08:00", end: "18:00"}
      groupBy: [service]
      teams: {urlSecretRef: {name: alerting, key: teams}, type: Connector}
    - name: overnight
      workingHours: {timeZone: Europe/Berlin, start: "08:00", end: "18:00", outside: true}
      matchers: ['sloth_severity != "ticket"']
      sendResolved: false
      email:
        to: search@example.com
        from: alerts@example.com
        smarthost: smtp.example.com:587
        username: alerts
        passwordSecretRef: {name: alerting, key: smtp}
    - name: archive
      webhook:
        url: https://archive.example.com/alerts
        bearerTokenSecretRef: {name: alerting, key: token}
      raw:
        receiver:
          discord_configs: [{webhook_url: $(URL)}]
        variables:
          - {name: URL, secretKeyRef: {name: alerting, key: discord}}
