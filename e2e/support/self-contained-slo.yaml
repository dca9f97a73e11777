# The rules that v0.1.0 rendered for the SLO of slos.test.ts, in the namespace the-team.
- record: slo:sli_errors:rate5m
  expr: |-
    sum(rate(clock[5m]) / 2) >= 0
    or
    0 * sum(rate(clock[5m])) >= 0
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:sli_total:rate5m
  expr: sum(rate(clock[5m])) >= 0
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:sli_error:ratio_rate5m
  expr: |-
    sum(rate(clock[5m]) / 2)
    /
    (sum(rate(clock[5m])) > 0)
    or
    0 * sum(rate(clock[5m]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 5m}
- record: slo:sli_error:ratio_rate30m
  expr: |-
    sum(rate(clock[30m]) / 2)
    /
    (sum(rate(clock[30m])) > 0)
    or
    0 * sum(rate(clock[30m]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 30m}
- record: slo:sli_error:ratio_rate1h
  expr: |-
    sum(rate(clock[1h]) / 2)
    /
    (sum(rate(clock[1h])) > 0)
    or
    0 * sum(rate(clock[1h]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 1h}
- record: slo:sli_error:ratio_rate2h
  expr: |-
    sum(rate(clock[2h]) / 2)
    /
    (sum(rate(clock[2h])) > 0)
    or
    0 * sum(rate(clock[2h]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 2h}
- record: slo:sli_error:ratio_rate6h
  expr: |-
    sum(rate(clock[6h]) / 2)
    /
    (sum(rate(clock[6h])) > 0)
    or
    0 * sum(rate(clock[6h]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 6h}
- record: slo:sli_error:ratio_rate1d
  expr: |-
    sum(rate(clock[1d]) / 2)
    /
    (sum(rate(clock[1d])) > 0)
    or
    0 * sum(rate(clock[1d]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 1d}
- record: slo:sli_error:ratio_rate3d
  expr: |-
    sum(rate(clock[3d]) / 2)
    /
    (sum(rate(clock[3d])) > 0)
    or
    0 * sum(rate(clock[3d]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 3d}
- record: slo:sli_error:ratio_rate30d
  expr: |-
    sum(sum_over_time(slo:sli_errors:rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}[30d]))
    /
    (sum(sum_over_time(slo:sli_total:rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}[30d])) > 0)
    or
    0 * sum(sum_over_time(slo:sli_total:rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}[30d]))
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_window: 30d}
- record: slo:objective:ratio
  expr: vector(0.999)
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:error_budget:ratio
  expr: vector(0.001)
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:time_period:days
  expr: vector(30)
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:current_burn_rate:ratio
  expr: max(slo:sli_error:ratio_rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) / 0.001
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:period_burn_rate:ratio
  expr: max(slo:sli_error:ratio_rate30d{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) / 0.001
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: slo:period_error_budget_remaining:ratio
  expr: 1 - max(slo:sli_error:ratio_rate30d{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) / 0.001
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app}
- record: sloth_slo_info
  expr: vector(1)
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, team: the-team, declared_by: TeamMonitoring.app, sloth_objective: '99.9'}
- alert: ErrorBudgetBurn
  expr: |-
    (
      max(slo:sli_error:ratio_rate1h{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (14.4 * 0.001)
      and
      max(slo:sli_error:ratio_rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (14.4 * 0.001)
    )
    or
    (
      max(slo:sli_error:ratio_rate6h{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (6 * 0.001)
      and
      max(slo:sli_error:ratio_rate30m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (6 * 0.001)
    )
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, sloth_severity: page, severity: critical, service: shop, team: the-team, declared_by: TeamMonitoring.app}
  annotations: {summary: shop is burning its up error budget fast, description: '{{ $value | humanizePercentage }} of events are bad. The objective is 99.9% good over 30d.'}
- alert: ErrorBudgetBurn
  expr: |-
    (
      max(slo:sli_error:ratio_rate1d{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (3 * 0.001)
      and
      max(slo:sli_error:ratio_rate2h{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (3 * 0.001)
    )
    or
    (
      max(slo:sli_error:ratio_rate3d{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (1 * 0.001)
      and
      max(slo:sli_error:ratio_rate6h{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"}) > (1 * 0.001)
    )
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, sloth_severity: ticket, severity: warning, service: shop, team: the-team, declared_by: TeamMonitoring.app}
  annotations: {summary: shop is burning its up error budget steadily, description: '{{ $value | humanizePercentage }} of events are bad. The objective is 99.9% good over 30d.'}
- alert: SLODataMissing
  expr: absent(slo:sli_total:rate5m{declared_by="TeamMonitoring.app", sloth_id="shop-up", sloth_service="shop", sloth_slo="up", team="the-team"})
  for: 10m
  labels: {sloth_id: shop-up, sloth_service: shop, sloth_slo: up, severity: warning, service: shop, team: the-team, declared_by: TeamMonitoring.app}
  annotations: {summary: The up SLO of shop has no data, description: 'Its query returns nothing, so its burn alerts cannot fire. Check the service and the query.'}
