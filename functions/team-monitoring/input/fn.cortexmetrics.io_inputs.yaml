# Generated from packages/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: inputs.fn.cortexmetrics.io
spec:
  group: fn.cortexmetrics.io
  scope: Namespaced
  names:
    kind: Input
    listKind: InputList
    plural: inputs
    singular: input
    categories:
      - crossplane
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: >-
            The platform team's input to function-team-monitoring. Any text may hold CEL
            expressions.
          type: object
          required:
            - apiVersion
            - kind
            - tenant
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            tenant:
              type: object
              properties:
                id:
                  type: string
                  pattern: ^[A-Za-z0-9!_.*'()-]+$|\$\{
                  description: The tenant. A fixed one is shared between teams.
                providerConfigRef:
                  default:
                    kind: ClusterProviderConfig
                    name: default
                  description: Supplies the endpoint and credentials.
                  type: object
                  properties:
                    kind:
                      default: ClusterProviderConfig
                      description: Kind of the config. A ProviderConfig must be in this resource's namespace.
                      type: string
                      pattern: ^(ClusterProviderConfig|ProviderConfig)$|\$\{
                    name:
                      type: string
                      minLength: 1
                      description: Name of the config.
                  required:
                    - name
              required:
                - id
              description: Where rules and routes go.
            team:
              description: The label that is forced onto every rule, and that scopes the XR's routes.
              default: {}
              type: object
              properties:
                label:
                  default: team
                  description: Its name.
                  type: string
                  pattern: ^[a-zA-Z_][a-zA-Z0-9_]*$|\$\{
                value:
                  description: Its value. By default the XR's namespace.
                  type: string
                  minLength: 1
            monitoring:
              description: What to monitor, in the shape of a TeamMonitoring's spec. By default the XR's spec.
              x-kubernetes-preserve-unknown-fields: true
            labels:
              description: Labels forced onto every rule.
              x-kubernetes-preserve-unknown-fields: true
            matchers:
              description: Labels forced into every selector, and onto every rule's output.
              x-kubernetes-preserve-unknown-fields: true
            packs:
              default: {}
              description: The packs that developers may use, by name.
              type: object
              additionalProperties:
                type: object
                properties:
                  description:
                    description: For those who read the Composition.
                    type: string
                  params:
                    default: {}
                    description: What a developer may set, by name.
                    type: object
                    additionalProperties:
                      type: object
                      properties:
                        type:
                          type: string
                          description: >-
                            What a value must be. It also decides how the value is written into
                            PromQL.
                          pattern: ^(number|duration|string|regex|metric|label)$|\$\{
                        description:
                          description: For those who read the Composition.
                          type: string
                        default:
                          description: Without one the parameter is required. $service is filled in.
                          x-kubernetes-preserve-unknown-fields: true
                        min:
                          description: The least value of a number.
                          x-kubernetes-preserve-unknown-fields: true
                        max:
                          description: The greatest value of a number.
                          x-kubernetes-preserve-unknown-fields: true
                      required:
                        - type
                  rules:
                    minItems: 1
                    type: array
                    items:
                      type: object
                      properties:
                        alert:
                          description: The name of the alert. Set this or record.
                          type: string
                        record:
                          description: The name of the series to record. Set this or alert.
                          type: string
                        expr:
                          type: string
                          description: PromQL, with $selector, $service and each $parameter.
                        for:
                          description: A duration, or a $parameter that is one.
                          type: string
                        keep_firing_for:
                          description: A duration, or a $parameter that is one.
                          type: string
                        labels:
                          description: Labels, with $service and each $parameter outside {{ }}.
                          x-kubernetes-preserve-unknown-fields: true
                        annotations:
                          description: Annotations, with $service and each $parameter outside {{ }}.
                          x-kubernetes-preserve-unknown-fields: true
                      required:
                        - expr
                    description: Rule templates.
                required:
                  - rules
            message:
              default: {}
              description: >-
                Alertmanager templates for what every notification says, but a webhook's or a raw
                one.
              type: object
              properties:
                title:
                  description: Instead of the default title.
                  type: string
                  minLength: 1
                body:
                  description: Instead of the default body.
                  type: string
                  minLength: 1
            policy:
              default: {}
              description: Limits on what an XR may ask for.
              type: object
              properties:
                maxRuleGroups:
                  description: The most groups for one XR, generated ones included.
                  x-kubernetes-int-or-string: true
                maxRules:
                  description: The most rules for one XR, generated ones included.
                  x-kubernetes-int-or-string: true
                maxRulesPerGroup:
                  description: The most rules in one group. Generated groups have up to 20.
                  x-kubernetes-int-or-string: true
                minInterval:
                  description: The shortest interval that a group may ask for.
                  type: string
                  minLength: 1
                  pattern: ^(?:0|(?:([0-9]+)y)?(?:([0-9]+)w)?(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?(?:([0-9]+)ms)?)$|\$\{
                severities:
                  description: Each alert must have one of these severities.
                  x-kubernetes-preserve-unknown-fields: true
                requiredAnnotations:
                  description: Each alert must have these annotations.
                  x-kubernetes-preserve-unknown-fields: true
                receiverTypes:
                  description: The kinds of notification that are allowed. raw allows any receiver.
                  x-kubernetes-preserve-unknown-fields: true
            reportStatus:
              description: >-
                Writes status.monitoring, which the XRD must declare. By default only for
                TeamMonitoring.
              x-kubernetes-preserve-unknown-fields: true
