# Generated from packages/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: teammonitorings.platform.cortexmetrics.io
spec:
  group: platform.cortexmetrics.io
  scope: Namespaced
  names:
    kind: TeamMonitoring
    listKind: TeamMonitoringList
    plural: teammonitorings
    singular: teammonitoring
    categories:
      - cortex
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          description: A team's alerts and where they go.
          type: object
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                ruleGroups:
                  description: Rule groups in Prometheus's format.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                  maxItems: 200
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 255
                        description: The name of the group, unique in this list.
                      query_offset:
                        description: >-
                          How far in the past to evaluate, to allow for late samples. Needs Cortex
                          1.18.
                        type: string
                        minLength: 1
                        maxLength: 64
                        pattern: ^(?:0|(?:([0-9]+)y)?(?:([0-9]+)w)?(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?(?:([0-9]+)ms)?)$
                      interval:
                        description: How often to evaluate. By default the ruler's setting.
                        type: string
                        minLength: 1
                        maxLength: 64
                        pattern: ^(?:0|(?:([0-9]+)y)?(?:([0-9]+)w)?(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?(?:([0-9]+)ms)?)$
                      limit:
                        description: The most series or alerts that one rule may produce.
                        type: integer
                        minimum: 0
                      labels:
                        description: Labels for every rule. A rule's own label wins.
                        type: object
                        additionalProperties:
                          type: string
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
                              description: The PromQL expression.
                              x-kubernetes-int-or-string: true
                            for:
                              description: How long the expression must hold before the alert fires.
                              type: string
                              minLength: 1
                              maxLength: 64
                              pattern: ^(?:0|(?:([0-9]+)y)?(?:([0-9]+)w)?(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?(?:([0-9]+)ms)?)$
                            keep_firing_for:
                              description: >-
                                How long the alert goes on firing after the expression has stopped
                                holding.
                              type: string
                              minLength: 1
                              maxLength: 64
                              pattern: ^(?:0|(?:([0-9]+)y)?(?:([0-9]+)w)?(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?(?:([0-9]+)ms)?)$
                            labels:
                              description: Labels to add. In an alert they are Go templates.
                              type: object
                              additionalProperties:
                                type: string
                            annotations:
                              description: The alert's annotations, as Go templates.
                              type: object
                              additionalProperties:
                                type: string
                          required:
                            - expr
                          x-kubernetes-validations:
                            - rule: >-
                                (has(self.alert) && self.alert != '') != (has(self.record) &&
                                self.record != '')
                              message: set exactly one of alert and record
                        description: The rules, spelt as in Prometheus and evaluated in order.
                    required:
                      - name
                      - rules
                notifications:
                  description: Where alerts go. An alert goes to every notification that matches it.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                  maxItems: 50
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 63
                        description: A name, unique in this list.
                      severities:
                        description: The values of the severity label to notify about. Absent means all.
                        minItems: 1
                        maxItems: 16
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 63
                      sendResolved:
                        default: true
                        description: Whether to notify when an alert ends.
                        type: boolean
                      slack:
                        description: Posts to Slack.
                        type: object
                        properties:
                          urlSecretRef:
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
                            description: The URL of an incoming webhook.
                          channel:
                            description: The channel, if not the webhook's own.
                            type: string
                            minLength: 1
                        required:
                          - urlSecretRef
                      pagerduty:
                        description: Opens PagerDuty incidents.
                        type: object
                        properties:
                          routingKeySecretRef:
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
                            description: An Events API v2 integration key.
                        required:
                          - routingKeySecretRef
                      webhook:
                        description: Posts Alertmanager's JSON to a URL.
                        type: object
                        properties:
                          url:
                            description: A URL that holds no credential.
                            type: string
                            maxLength: 2048
                            pattern: ^https?:\/\/[^/?#@{\s]+([/?#][^{\s]*)?$
                          urlSecretRef:
                            description: A URL that holds a credential.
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
                        x-kubernetes-validations:
                          - rule: has(self.url) != has(self.urlSecretRef)
                            message: set exactly one of url and urlSecretRef
                    required:
                      - name
                    x-kubernetes-validations:
                      - rule: has(self.slack) || has(self.pagerduty) || has(self.webhook)
                        message: set at least one of slack, pagerduty, webhook
              description: The team's rules and notifications.
