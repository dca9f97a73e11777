# Generated from packages/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: alertmanagerconfigs.config.cortexmetrics.io
spec:
  group: config.cortexmetrics.io
  scope: Namespaced
  names:
    kind: AlertmanagerConfig
    listKind: AlertmanagerConfigList
    plural: alertmanagerconfigs
    singular: alertmanagerconfig
    categories:
      - crossplane
      - managed
      - cortex
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: READY
          type: string
          jsonPath: .status.conditions[?(@.type=='Ready')].status
        - name: SYNCED
          type: string
          jsonPath: .status.conditions[?(@.type=='Synced')].status
        - name: EXTERNAL-NAME
          type: string
          jsonPath: .metadata.annotations.crossplane\.io/external-name
        - name: STATUS
          type: string
          jsonPath: .status.atProvider.configurationStatus
        - name: SCOPE
          type: string
          jsonPath: .spec.forProvider.scope
          priority: 1
        - name: AGE
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=='Synced')].message
          priority: 1
      schema:
        openAPIV3Schema:
          description: >-
            A Cortex tenant's base Alertmanager configuration, or one team's fragment of it. The
            provider merges them into the one document that Cortex holds.
          type: object
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    tenantConfigRef:
                      description: >-
                        The TenantConfig, in this namespace, that leads to Cortex. Immutable once
                        set.
                      type: object
                      properties:
                        name:
                          type: string
                          minLength: 1
                          maxLength: 253
                          description: Name of the TenantConfig.
                      required:
                        - name
                    tenantConfigSelector:
                      description: >-
                        Selects exactly one TenantConfig in this namespace, and saves it as
                        tenantConfigRef.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that the TenantConfig must carry.
                          type: object
                          additionalProperties:
                            type: string
                        matchControllerRef:
                          description: >-
                            Only a TenantConfig that has the same controlling owner as this
                            resource.
                          type: boolean
                    alertmanagerConfig:
                      type: string
                      minLength: 1
                      description: >-
                        A complete Alertmanager configuration, as YAML. Keep credentials in
                        variables.
                    templateFiles:
                      description: >-
                        Notification templates by file name. Each is listed under templates: for
                        you.
                      type: object
                      additionalProperties:
                        type: string
                    variables:
                      description: >-
                        Fills $(NAME) inside the configuration's values from Secrets; $$(NAME) is
                        the literal.
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys:
                        - name
                      maxItems: 256
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            type: string
                            maxLength: 253
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            description: The NAME in $(NAME).
                          secretKeyRef:
                            type: object
                            properties:
                              name:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: Name of the Secret.
                              key:
                                type: string
                                minLength: 1
                                maxLength: 253
                                description: Key within the Secret.
                              namespace:
                                description: >-
                                  Namespace of the Secret; by default this resource's own. A Secret
                                  in another namespace must admit this one in its
                                  cortexmetrics.io/allowed-namespaces annotation.
                                type: string
                                minLength: 1
                                maxLength: 63
                            required:
                              - name
                              - key
                            description: Where its value is. A trailing newline is ignored.
                        required:
                          - name
                          - secretKeyRef
                    scope:
                      description: >-
                        Makes this a fragment, which gets only alerts with these labels and has no
                        global. Without it, this is the tenant's base. Immutable.
                      minProperties: 1
                      maxProperties: 16
                      x-kubernetes-validations:
                        - rule: self.all(name, name.matches('^[a-zA-Z_][a-zA-Z0-9_]*$'))
                          message: >-
                            each key must be a label name: letters, digits and _, and no leading
                            digit
                      type: object
                      additionalProperties:
                        type: string
                        minLength: 1
                        maxLength: 512
                    baseReceiver:
                      description: >-
                        In a fragment, the name of an empty receiver that stands for the base's root
                        receiver. Child routes that name it deliver there.
                      type: string
                      minLength: 1
                      maxLength: 253
                    isolateReceivers:
                      description: >-
                        A receiver that lacks a Secret, or that Cortex refuses, keeps its last good
                        version or sends nothing, and the rest is written. By default nothing is
                        written.
                      type: boolean
                    resolveTimeZones:
                      description: >-
                        Writes time intervals of weekdays and times in UTC, so that their location
                        works on a Cortex without time zone data.
                      type: boolean
                  required:
                    - alertmanagerConfig
                  description: The configuration, and where it goes.
                  x-kubernetes-validations:
                    - rule: has(self.tenantConfigRef) || has(self.tenantConfigSelector)
                      message: set tenantConfigRef or tenantConfigSelector
                    - rule: >-
                        !has(oldSelf.tenantConfigRef) || (has(self.tenantConfigRef) &&
                        self.tenantConfigRef == oldSelf.tenantConfigRef)
                      message: >-
                        tenantConfigRef is immutable once set; create a new resource for the other
                        tenant
                      fieldPath: .tenantConfigRef
                    - rule: >-
                        !has(oldSelf.tenantConfigRef) || !has(self.tenantConfigSelector) ||
                        (has(oldSelf.tenantConfigSelector) && self.tenantConfigSelector ==
                        oldSelf.tenantConfigSelector)
                      message: >-
                        tenantConfigSelector is immutable once resolved; create a new resource for
                        the other tenant
                      fieldPath: .tenantConfigSelector
                    - rule: >-
                        has(self.scope) == has(oldSelf.scope) && (!has(self.scope) || self.scope ==
                        oldSelf.scope)
                      message: scope is immutable; create a new AlertmanagerConfig, then delete this one
                      fieldPath: .scope
                    - rule: '!has(self.baseReceiver) || has(self.scope)'
                      message: baseReceiver is for a fragment; set scope, or remove it
                managementPolicies:
                  default:
                    - '*'
                  description: >-
                    What the provider may do in Cortex. [Observe] only watches, a list without
                    Delete leaves Cortex as it is when this resource is deleted, and an empty list
                    pauses.
                  type: array
                  items:
                    type: string
                    enum:
                      - Observe
                      - Create
                      - Update
                      - Delete
                      - LateInitialize
                      - '*'
                writeConnectionSecretToRef:
                  description: >-
                    Accepted for compatibility. There are no connection details, so nothing is
                    written.
                  type: object
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      description: Name of the Secret.
                  required:
                    - name
                providerConfigRef:
                  description: Not needed. If given, it must equal the TenantConfig's.
                  type: object
                  properties:
                    kind:
                      default: ClusterProviderConfig
                      description: Kind of the config. A ProviderConfig must be in this resource's namespace.
                      type: string
                      enum:
                        - ClusterProviderConfig
                        - ProviderConfig
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      description: Name of the config.
                  required:
                    - name
                suspend:
                  description: Pauses reconciling, deletion included, like the crossplane.io/paused annotation.
                  type: boolean
              required:
                - forProvider
              description: The desired configuration.
            status:
              type: object
              properties:
                atProvider:
                  description: What the provider saw in Cortex.
                  type: object
                  properties:
                    configurationStatus:
                      description: Whether Cortex holds this spec, another version of it, or none.
                      type: string
                      enum:
                        - Applied
                        - Outdated
                        - Absent
                    configHash:
                      description: >-
                        A hash of the spec that Cortex last held. It is keyed, so it reveals no
                        variable.
                      type: string
                    receiverFaults:
                      description: >-
                        Under isolateReceivers, the receivers that Cortex does not hold as
                        specified.
                      type: array
                      items:
                        type: object
                        properties:
                          receiver:
                            type: string
                            description: Its name in the configuration.
                          fallback:
                            type: string
                            enum:
                              - LastGood
                              - LeftOut
                            description: Whether its last good version is running, or it sends nothing.
                          variable:
                            description: >-
                              The variable whose Secret cannot be read. Absent where Cortex refused
                              the receiver.
                            type: string
                          message:
                            type: string
                            description: What is wrong.
                        required:
                          - receiver
                          - fallback
                          - message
                    claim:
                      description: >-
                        Where this resource owns its target. It neither writes nor deletes without
                        this.
                      type: object
                      properties:
                        endpoint:
                          type: string
                          description: The normalised address of Cortex.
                        tenantId:
                          type: string
                          description: The tenant.
                        adopted:
                          description: >-
                            The adopt annotation has done its work, and takes nothing more over
                            until it is set anew.
                          type: boolean
                        attemptedHash:
                          description: >-
                            A first create of this version may or may not have worked. Anything else
                            that appears at the target, but for `earlierAttemptedHash`, belongs to
                            someone else.
                          type: string
                        earlierAttemptedHash:
                          description: >-
                            The version that was tried before that one, whose create may still
                            arrive late.
                          type: string
                        unwritten:
                          description: >-
                            Creating the target failed, so anything that appears there belongs to
                            someone else.
                          type: boolean
                      required:
                        - endpoint
                        - tenantId
                    waitingFor:
                      description: Where another resource owns the target, and this one is fit to inherit it.
                      type: object
                      properties:
                        endpoint:
                          type: string
                          description: The normalised address of Cortex.
                        tenantId:
                          type: string
                          description: The tenant.
                      required:
                        - endpoint
                        - tenantId
                    lastUpdated:
                      description: When the provider last wrote this to Cortex.
                      type: string
                      format: date-time
                conditions:
                  description: The present state of the resource.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        description: What the condition is about.
                      status:
                        type: string
                        enum:
                          - 'True'
                          - 'False'
                          - Unknown
                        description: Whether it holds.
                      reason:
                        type: string
                        description: Why, as one word for programs.
                      message:
                        description: Why, and what to do, for people.
                        type: string
                      lastTransitionTime:
                        type: string
                        format: date-time
                        description: When the condition last changed.
                      observedGeneration:
                        description: The generation that it describes.
                        type: integer
                    required:
                      - type
                      - status
                      - reason
                      - lastTransitionTime
                observedGeneration:
                  description: The generation that was last reconciled.
                  type: integer
                lastHandledReconcileAt:
                  description: The last crossplane.io/reconcile-requested-at annotation that was handled.
                  type: string
              description: The observed configuration.
