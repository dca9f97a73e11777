# An XRD of a platform team's own. Its developers need to know nothing about PromQL or Alertmanager.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: webservices.example.cortexmetrics.io
spec:
  group: example.cortexmetrics.io
  scope: Namespaced
  names:
    kind: WebService
    plural: webservices
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          description: A web service whose metrics carry its name as job.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [tier]
              properties:
                tier:
                  description: Gold aims for 99.9% and pages. Silver aims for 99.5% and bronze for 99%.
                  type: string
                  enum: [gold, silver, bronze]
                slackSecret:
                  description: >-
                    A Secret in this namespace, whose key slack-url is a webhook of the team's Slack
                    channel. Without it, the alerts go to the platform's webhook.
                  type: string
                channel:
                  description: The Slack channel, which only a legacy webhook obeys. Set slackSecret instead.
                  type: string
                runbook:
                  description: A link to put in its alerts.
                  type: string
                  pattern: ^https?://\S+$
            status:
              type: object
              properties:
                monitoring:
                  description: A summary of its rules and routes.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
