/** The client's method, or `configure` for a fault in the options. */
export type Operation =
  | 'configure'
  | 'listRuleGroups'
  | 'getRuleGroup'
  | 'setRuleGroup'
  | 'deleteRuleGroup'
  | 'getRuleHealth'
  | 'getAlertmanagerConfig'
  | 'setAlertmanagerConfig'
  | 'deleteAlertmanagerConfig'
  | 'hasSilences'
  | 'query'
  | 'getLabelNames'
  | 'getLabelValues'
  | 'getMetricTypes'
  | 'getBuildInfo'
  | 'honorsTenantId';
