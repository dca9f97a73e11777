/** What docs/findings.md says of a code. Both texts are Markdown. */
export interface CodeExplanation {
  readonly means: string;
  readonly fix: string;
}

const FILES = {
  'unreadable-file': {
    means: 'A file, or a template file that it lists, cannot be read.',
    fix: 'Correct its permissions, size or name, as the message says.',
  },
  'invalid-yaml': {
    means: 'The text is not UTF-8 YAML of the expected form, or is too large to read.',
    fix: 'Check the indentation and quotes at that place.',
  },
  'helm-template': {
    means: 'The file is a Helm template, which is not YAML until it is rendered.',
    fix: 'Pipe `helm template CHART` into the command.',
  },
  'empty-file': {
    means: 'A file that was named holds no document.',
    fix: 'Check the command that wrote it, or leave it out.',
  },
  'unknown-document': {
    means: 'A document is not a manifest, a rule file, a rule group or an Alertmanager config.',
    fix: 'Check its top-level keys.',
  },
  'not-imported': {
    means: "`import` cannot carry this part of Sloth's input over, such as a plugin.",
    fix: 'Change the spec as the message says and import it again, or edit what was printed.',
  },
  'extra-document': {
    means:
      'An Alertmanager config, or a file for promtool, shares its text with another YAML document. Only the first is read.',
    fix: 'Join the documents, or give each a file of its own.',
  },
  'unquoted-key': {
    means:
      'Kubernetes reads a key such as `on` or `010` as a boolean or a number, and respells it.',
    fix: 'Quote the key.',
  },
  'null-value': {
    means:
      'A key has no value. Kubernetes drops such a label, and Cortex refuses it in a receiver.',
    fix: 'Write `""`, or quote a value that starts with `#`.',
  },
};

const FIELDS = {
  'unknown-kind': {
    means: "The `apiVersion` is one of this project's, but has no such kind.",
    fix: 'Correct `kind`.',
  },
  'wrong-api-version': {
    means: 'The kind is not served at this `apiVersion`.',
    fix: 'Use the one that the message names.',
  },
  'unknown-field': {
    means: 'No such field exists here. It is a warning where Cortex would only drop the field.',
    fix: 'Correct its spelling or indentation, or remove it.',
  },
  'missing-field': {
    means: 'A required field is absent.',
    fix: 'Add it.',
  },
  'empty-value': {
    means: 'A text, list or entry is empty where something is needed.',
    fix: 'Fill it in, or remove it.',
  },
  'wrong-type': {
    means: 'A value is of another type than its field takes, such as a number in place of text.',
    fix: 'Quote text, and leave numbers and booleans unquoted.',
  },
  'invalid-value': {
    means: 'A value is not among those that its field takes.',
    fix: 'Use one that the message or the [field reference](reference.md) allows.',
  },
  'invalid-combination': {
    means: 'Fields exclude or contradict each other, or one is set without another that it needs.',
    fix: 'Remove one, or add the other.',
  },
  'invalid-name': {
    means: 'A label, metric or template file has a name that no Cortex takes.',
    fix: 'Use letters, digits and `_` in a label, also `:` in a metric, and no `/` in a file.',
  },
  'reserved-name': {
    means: 'Prometheus, Alertmanager or the function keeps this name for itself.',
    fix: 'Choose another.',
  },
  'duplicate-name': {
    means: 'A name is used twice where each must be unique.',
    fix: 'Rename or remove one.',
  },
  'invalid-duration': {
    means: 'A duration is misspelt or out of range, or is computed where Cortex needs a fixed one.',
    fix: 'Write whole numbers with the largest unit first, as in `1h30m`.',
  },
  'unitless-duration': {
    means: 'A number is read without the unit that was meant, as in `[5 m]` or `timeout: 10`.',
    fix: 'Write the unit directly after the number.',
  },
  'invalid-regex': {
    means: "Go's RE2 refuses the regular expression. It has no lookaround and no backreferences.",
    fix: 'Correct the pattern.',
  },
  'invalid-address': {
    means: 'Alertmanager cannot read a URL, or a host and port.',
    fix: 'Start a URL with `http://` or `https://`, and percent-encode special characters.',
  },
  'limit-exceeded': {
    means:
      'The input, or what it expands to, is past a [limit](validation.md#limits) of ours or of its field.',
    fix: 'Shorten or split it.',
  },
  'invalid-ignore': {
    means: 'An entry of `cortexmetrics.io/ignore` is not a known code, so it drops nothing.',
    fix: 'Write a code of this page, alone or as `code(RuleName)`.',
  },
};

const VERSIONS = {
  'needs-newer-cortex': {
    means: 'The oldest supported Cortex releases lack this.',
    fix: 'Ignore the code if yours is new enough. Otherwise upgrade, or do without.',
  },
  'needs-older-cortex': {
    means: 'Later Cortex releases refuse this.',
    fix: 'Rewrite it as the message says, before you upgrade.',
  },
  'needs-utf8-names': {
    means: 'Cortex takes this name only from 1.20, and with `-name-validation-scheme=utf8`.',
    fix: 'Ignore the code if yours has that flag. Otherwise use letters, digits and `_`.',
  },
  'needs-experimental-functions': {
    means:
      'Cortex has this PromQL function only with `-querier.enable-promql-experimental-functions`.',
    fix: 'Ignore the code if yours is new enough and has that flag. Otherwise do without.',
  },
  'no-common-version': {
    means: 'One part needs an older Cortex and another a newer one, so no release accepts both.',
    fix: 'Rewrite the part that needs the older one.',
  },
};

const RULES = {
  'empty-group': {
    means: 'A rule group has no rules, which Cortex refuses.',
    fix: 'Add a rule, or remove the group.',
  },
  'duplicate-group': {
    means: 'Two groups of one ruler namespace have the same name, and Cortex would keep one.',
    fix: 'Rename or join them.',
  },
  'duplicate-rule': {
    means:
      'Two rules of a group have the same name and labels, and their queries show that their results overlap.',
    fix: 'Remove one, or add a label that tells them apart.',
  },
  'label-dropped': {
    means:
      'A template reads a label that [no branch of the query can return](validation.md#label-dropped), so it prints a blank.',
    fix: 'Keep the label in the query, as with `by`, or take it out of the template.',
  },
  'never-matches': {
    means:
      "A part of a query [can match nothing](validation.md#never-matches): a selector contradicts itself or the platform's matchers, a join's sides never agree, or a comparison is never true.",
    fix: 'Correct the matcher, or say with `on` or `ignoring` which labels are to agree.',
  },
  'always-fires': {
    means:
      'An alert [has no condition](validation.md#always-fires), or is `absent` of what can never exist.',
    fix: 'Add a comparison without `bool`. Ignore it if the series exists only while something is wrong.',
  },
  'labels-collide': {
    means:
      "A label of the rule or the platform [overwrites one that tells the query's results apart](validation.md#labels-collide). Two such results make the whole rule fail.",
    fix: "Rename the rule's label, or copy the query's to another name with `label_replace`.",
  },
  'alert-only-field': {
    means: 'A recording rule has `for`, `keep_firing_for` or `annotations`.',
    fix: 'Remove the field, or make the rule an alert.',
  },
  'long-name': {
    means:
      "The ruler's `filesystem` store cannot hold a namespace or group name of more than 189 bytes.",
    fix: 'Shorten it. An object store takes it as it is.',
  },
  'unsafe-name': {
    means:
      "Cortex would store this name, and then fail to address the group or to load the tenant's rules.",
    fix: 'Use a short name on one line, with no `.` or `..` between slashes.',
  },
  'unstorable-text': {
    means:
      'Cortex cannot store the text: it has several lines and starts with a tab, or holds half a character.',
    fix: 'Remove the tab, or write the whole character.',
  },
  'duplicate-resource': {
    means:
      'Two manifests have the same kind, namespace and name, so the later replaces the earlier.',
    fix: 'Rename or remove one. Ignore it if they go to different clusters.',
  },
  'target-conflict': {
    means: 'Two resources claim the same group, scope or base config of one tenant.',
    fix: 'Rename the group, give one config a scope, or join the two.',
  },
};

const PROMQL = {
  'promql-syntax': {
    means: 'The expression cannot be parsed.',
    fix: 'Correct it at the marked place.',
  },
  'promql-unknown-function': {
    means: 'No supported Cortex has this function.',
    fix: 'Correct its name. For a Cortex newer than the checks, use [skip-validation](validation.md).',
  },
  'promql-unsafe-function': {
    means:
      "Cortex would store the rule, and then stop loading all of the tenant's rules. The provider never sends it.",
    fix: 'Use `rate`, `increase` or `delta`.',
  },
  'promql-wrong-operand': {
    means: 'A function or an operator gets the wrong number or type of values.',
    fix: 'Convert the value as the message says, such as by adding a range.',
  },
  'promql-invalid-modifier': {
    means:
      'A range, `offset`, `@`, `bool`, `on`, `ignoring` or `group_left` is misplaced, repeated, missing or out of range.',
    fix: 'Move, remove or add it.',
  },
  'promql-invalid-selector': {
    means: 'A selector names its metric twice, or would match every series.',
    fix: 'Name one metric, or add a matcher that an empty value does not satisfy.',
  },
  'promql-result-type': {
    means:
      'The result is a range vector or a string, so Cortex stores the rule but cannot evaluate it.',
    fix: 'Apply a function such as `rate`, or remove the range or the quotes.',
  },
};

const TEMPLATES = {
  'template-syntax': {
    means:
      'Go cannot parse the template. In a receiver it is a warning, since Cortex stores it and fails on sending.',
    fix: 'Correct it at the marked place.',
  },
  'template-unknown-function': {
    means:
      'The template calls a function that it does not have. Rules, Alertmanager and Helm each have their own.',
    fix: 'Use the one that the message suggests.',
  },
  'template-fails': {
    means:
      'The template parses, but [fails whenever a run gets to the marked place](validation.md#template-fails). An alert then holds the error in place of its text, and a receiver sends nothing.',
    fix: 'Correct the field, the arguments or the name, as the message says.',
  },
  'template-may-fail': {
    means:
      "A template that nothing calls would fail, or the platform's message fails for some alerts or on some Cortex.",
    fix: 'Correct it as the message says, or remove it.',
  },
  'value-in-label': {
    means:
      "An alert's label holds its value. Each change makes a new alert, so `for` never completes.",
    fix: 'Move it to the annotations.',
  },
  'helm-escape': {
    means:
      'A template prints another as plain text, as `{{ "{{" }} $value }}` does. Charts do that to hide it from Helm. The labels and annotations of a service or an SLO are plain text too.',
    fix: 'Render the chart first, or remove the outer `{{ }}` and quotes. On a service or an SLO, write the text itself.',
  },
  'template-in-recording-rule': {
    means: "A recording rule's label holds `{{`, which stays plain text.",
    fix: 'Use `label_replace` in the expression.',
  },
  'undefined-template': {
    means:
      'A template calls another that is not defined here. Where the call is sure to fail, the code is `template-fails`.',
    fix: "Define it, or correct the name. Ignore it in a fragment if the tenant's base defines it.",
  },
  'unlisted-template-file': {
    means: 'No entry of `templates` matches a template file, so it is never loaded.',
    fix: 'Add its name under `templates`.',
  },
  'unmatched-template-pattern': {
    means: 'An entry of `templates` matches no template file.',
    fix: 'Add the file, or remove the entry.',
  },
};

const ALERTMANAGER = {
  'invalid-root-route': {
    means: 'The root route has no receiver, or has matchers, time intervals or `continue`.',
    fix: 'Name the default receiver, and move the rest to an entry of `routes`.',
  },
  'undefined-receiver': {
    means: 'A route names a receiver that this config does not define.',
    fix: 'Define it, or correct the name.',
  },
  'undefined-time-interval': {
    means: 'A route names a time interval that this config does not define.',
    fix: 'Define it, or correct the name.',
  },
  'invalid-time-interval': {
    means: 'A time, day, month, year or time zone is not valid, or a range ends before it starts.',
    fix: 'Correct it, and split a range that wraps round.',
  },
  'invalid-matcher': {
    means: 'Alertmanager cannot parse the matcher.',
    fix: 'Write it as `label="value"`, with `=`, `!=`, `=~` or `!~`.',
  },
  'misread-matcher': {
    means: 'Single quotes or a second `=` become part of the value that is matched.',
    fix: 'Use double quotes and one `=`.',
  },
  'merged-matchers': {
    means: 'Alertmanager adds these matchers to those that `<<` brings, and does not replace them.',
    fix: 'List all of them in one place.',
  },
  'empty-inhibition': {
    means: 'An inhibition rule has no matchers, so it inhibits nothing.',
    fix: 'Add source and target matchers.',
  },
  'file-reference': {
    means: "A field names a file on Cortex's own disk, which most releases forbid.",
    fix: 'Set the inline field to `$(NAME)`, and name a Secret in `variables`.',
  },
  'secret-manager-reference': {
    means: 'A `*_ref` field needs a secret manager, and Cortex has none.',
    fix: 'Set the inline field to `$(NAME)`, and name a Secret in `variables`.',
  },
  'placeholder-credential': {
    means:
      "A credential is `<secret>`, which is what Alertmanager's status page shows in its place.",
    fix: 'Put the real one in a Secret, and name it in `variables`.',
  },
  'undefined-variable': {
    means: '`$(NAME)` is not in `variables`, so it stays as written.',
    fix: 'Add it to `variables`, or write `$$(NAME)` for the literal.',
  },
  'needs-base-global': {
    means: "A fragment's receiver works only if the tenant's base sets a default under `global`.",
    fix: 'Set the field in the receiver. Ignore it if the base has the default.',
  },
  'outside-scope': {
    means:
      'A fragment would reach beyond its scope, as with `global` or by redefining a built-in template.',
    fix: "Move that to the tenant's base, or give it a name of its own.",
  },
};

const XRS = {
  'unrouted-alert': {
    means:
      "No notification takes an alert, so it goes only to the platform's catch-all, if there is one. On a RuleGroup, its `AlertsRouted` reports an alert that reaches nobody.",
    fix: "Widen a notification's `severities`, `services` or `matchers`, or add one. Ignore it for an alert that is meant to reach nobody.",
  },
  'unused-notification': {
    means:
      "A notification matches none of the resource's alerts, or a value in its lists is a near miss of one that they have.",
    fix: "Correct the value. Ignore it if the notification is for alerts that are still to come, or for a RuleGroup with this resource's labels.",
  },
  'unknown-severity': {
    means:
      "No notification names an alert's severity, so only a catch-all takes it, and it looks like a slip for one that they do name, as `page` or `Critical` for `critical`.",
    fix: "Correct the severity, or add it to a notification's `severities`.",
  },
  'no-notifications': {
    means: 'The XR has alerts and no notifications.',
    fix: "Add one. Ignore it if the tenant's other routes take these alerts.",
  },
  'unused-window': {
    means: 'A maintenance window, or a service that it names, mutes nothing.',
    fix: 'Correct the name, or put the window beside the notifications. Ignore it if series bring that `service`.',
  },
  'long-window': {
    means: 'A maintenance window lasts more than 7 days, which is often a slip in a date.',
    fix: 'Check `start` and `end`. Ignore it if the window is meant.',
  },
  'retired-service': {
    means: 'A notification goes to a service that its vendor has retired.',
    fix: 'Move to its [successor](messages.md#the-services).',
  },
  'inline-credential': {
    means: 'A raw receiver holds a credential in clear.',
    fix: 'Write `$(NAME)`, and name its Secret in `variables`.',
  },
  'invalid-slo-query': {
    means:
      "An SLO's query does not use `$window`, or does not give an instant vector, or is no rate where `minEventsPerHour` needs one.",
    fix: 'Write it like `sum(rate(requests_total[$window]))`.',
  },
  'slo-cannot-page': {
    means: 'The objective is so low that not even a total outage would page.',
    fix: 'Write a percentage, such as `99.9` and not `0.999`, or turn off `page`.',
  },
  'unknown-pack': {
    means: 'The Composition has no pack of this name.',
    fix: 'Correct the name, or give the CLI your own Composition.',
  },
  'not-in-pack': {
    means: 'The pack has no parameter or alert of this name.',
    fix: 'Use one that the message lists.',
  },
  'nothing-selected': {
    means: "`prometheusRules.selector` matches no PrometheusRule of the XR's namespace.",
    fix: 'Compare it with `kubectl get prometheusrules --show-labels`, or install the chart.',
  },
  'unused-override': {
    means: '`prometheusRules` disables or overrides a rule that no selected PrometheusRule has.',
    fix: 'Correct the name, which the chart may have changed, or remove the entry.',
  },
  'invalid-pack-rule': {
    means: 'A pack, filled with these parameters, makes a rule that Cortex would refuse.',
    fix: "Correct the parameters, or the pack in the platform's Composition.",
  },
  'forced-label': {
    means: 'The platform sets this label to another value, which wins.',
    fix: 'Remove the label.',
  },
  'cannot-force-matchers': {
    means:
      "The platform's matchers cannot be added to a query that does not parse, or that a template runs.",
    fix: 'Correct the expression. In a template use `$value` and `$labels` in place of `query`.',
  },
  'policy-quota': {
    means: "The XR makes more rules or groups than the platform's policy allows.",
    fix: 'Remove some, or ask the platform team for more.',
  },
  'policy-interval': {
    means: "A group is evaluated more often than the platform's policy allows.",
    fix: 'Raise its `interval`.',
  },
  'policy-severity': {
    means: "An alert's severity is not one that the platform's policy allows.",
    fix: 'Use one that the message lists.',
  },
  'policy-annotation': {
    means: "An alert lacks an annotation that the platform's policy requires.",
    fix: "Add it. For `runbook_url` on a generated alert, set the service's `runbookUrl`.",
  },
  'policy-receiver': {
    means: "A notification is of a type that the platform's policy does not allow.",
    fix: 'Use one that the message lists.',
  },
  'move-not-allowed': {
    means: "The XR's tenant or team has changed, which would move its rules and routes.",
    fix: 'Undo the change, or annotate the XR with `cortexmetrics.io/allow-move: "true"`.',
  },
};

const COMPOSITIONS = {
  'invalid-cel': {
    means: "A CEL expression in the function's input cannot be parsed or evaluated.",
    fix: 'Correct the expression.',
  },
  'cel-missing-key': {
    means: 'A CEL expression reads a key that the XR or the context does not have.',
    fix: 'Set the key, or read it as optional, as in `xr.spec.?team.orValue("none")`.',
  },
  'needs-context': {
    means: "An expression reads the pipeline's context, and the CLI was given none.",
    fix: 'Give `--context-values` or `--context-files`.',
  },
  'no-composition': {
    means:
      'The CLI finds no Composition, or several, that would take this XR through the function.',
    fix: 'Give the right one, or set `spec.crossplane.compositionRef`.',
  },
  'composition-overruled': {
    means: '`render` uses the Composition that it was given, though the XR refers to another.',
    fix: 'Give the one that the XR refers to.',
  },
  'step-not-run': {
    means: "`render` does not run another function's step, so what that adds is missing.",
    fix: 'Use `crossplane render` to see the whole pipeline.',
  },
  'resource-not-observed': {
    means:
      "A resource in `--observed-resources` is not one of this XR's, so `render` leaves it out.",
    fix: 'Check its namespace, its owner and its `crossplane.io/composition-resource-name`.',
  },
};

const SERIES = {
  'missing-metric': {
    means:
      'The tenant has no series of this metric, and had none within the [look-back](series.md).',
    fix: 'Correct its name, or have it sent to this tenant.',
  },
  'missing-label': {
    means: 'The metric has series, but none with a label that the selector matches on.',
    fix: "Use the label that the message suggests. In a pack, set the label's parameter.",
  },
  'missing-series': {
    means: 'The metric has the label, but no series with a value that the matcher takes.',
    fix: "Correct the value, or the service's `selector`.",
  },
  'missing-bucket': {
    means:
      'A classic histogram has no such bound, or its quantile is compared with more than its highest.',
    fix: 'Use one of the bounds that the message lists, or add a bucket to the histogram.',
  },
  'rate-of-gauge': {
    means:
      "`rate`, `irate` or `increase` reads a metric that the tenant's metadata calls a gauge, and takes each fall for a restart.",
    fix: 'Use `deriv`, `idelta` or `delta`. If the metric only ever rises, ignore this.',
  },
};

const TESTS = {
  'test-failed': {
    means: 'The rules give other alerts, samples or notifications than a test expects.',
    fix: 'Compare the two lists below the finding, and correct the rule or the test.',
  },
  'test-not-run': {
    means:
      'promtool refuses a test, its series or its rules, or the files give the test nothing to check.',
    fix: 'Correct what the message names. Newer fields and functions need a newer promtool.',
  },
  'unknown-alert': {
    means:
      'A test names an alert that its `rule_files` do not have. It is a warning where promtool would let it pass.',
    fix: 'Correct the name. Ignore it in a test that an alert is gone.',
  },
  'unknown-notification': {
    means: 'A test expects a notification that does not exist, or a receiver that sends nothing.',
    fix: 'Use one that the message lists.',
  },
  'unmatched-rule-file': {
    means: 'An entry of `rule_files` matches no file, so its alerts never fire in the tests.',
    fix: "Correct the path, which starts from the test file's folder.",
  },
  'needs-newer-promtool': {
    means: 'This promtool lacks `query_offset` or `start_timestamp`, so the rules run without it.',
    fix: 'Give a newer one with `--promtool`. Ignore it if no test depends on the exact time.',
  },
  'untested-alert': {
    means: 'No test names this alert. It is an error with `--require-coverage`.',
    fix: 'Add a test, or ignore it for that alert.',
  },
};

/**
 * Every code that a finding may have, under its heading in docs/findings.md. Users write codes in
 * manifests and scripts, so a released one is never renamed, removed or given another meaning.
 */
export const FINDING_CATALOGUE = {
  Files: FILES,
  Fields: FIELDS,
  'Cortex versions': VERSIONS,
  'Rules and resources': RULES,
  PromQL: PROMQL,
  Templates: TEMPLATES,
  'Alertmanager configs': ALERTMANAGER,
  XRs: XRS,
  Compositions: COMPOSITIONS,
  'Real series': SERIES,
  Tests: TESTS,
} satisfies Record<string, Record<string, CodeExplanation>>;

type Catalogue = typeof FINDING_CATALOGUE;

export type FindingCode = {
  [Heading in keyof Catalogue]: keyof Catalogue[Heading];
}[keyof Catalogue];

export const FINDING_CODES: readonly string[] = Object.values(FINDING_CATALOGUE).flatMap(
  Object.keys,
);

export function isFindingCode(text: unknown): text is FindingCode {
  return typeof text === 'string' && FINDING_CODES.includes(text);
}
