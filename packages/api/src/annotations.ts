export const ANNOTATIONS = {
  /** On a RuleGroup or AlertmanagerConfig: "true" takes over what Cortex already holds. */
  adopt: 'cortexmetrics.io/adopt',
  /** On a Secret: globs, comma-separated, of the other namespaces that may read it. */
  allowedNamespaces: 'cortexmetrics.io/allowed-namespaces',
  /** On a RuleGroup or AlertmanagerConfig: "true" lets it past our errors. */
  skipValidation: 'cortexmetrics.io/skip-validation',
  /** On a composed resource: the generation of the XR that it was made from. */
  sourceGeneration: 'cortexmetrics.io/source-generation',
  /** On a TenantConfig: "true" tests the connection once. */
  testConnection: 'cortexmetrics.io/test-connection',
} as const;
