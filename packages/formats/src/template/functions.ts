import type { Availability } from '../cortex-version.ts';

type Entries = [string, Availability][];

function available(availability: Availability, names: string): Entries {
  return names
    .trim()
    .split(/\s+/)
    .map((name) => [name, availability]);
}

/** Every Go template has these. */
export const GO_FUNCTIONS: ReadonlyMap<string, Availability> = new Map(
  available(
    {},
    `
    and call eq ge gt html index js le len lt ne not or print printf println slice urlquery`,
  ),
);

/** For the labels and annotations of an alert. */
export const RULE_TEMPLATE_FUNCTIONS: ReadonlyMap<string, Availability> = new Map([
  ...available(
    {},
    `
    args externalURL first graphLink humanize humanize1024 humanizeDuration humanizePercentage
    humanizeTimestamp label match parseDuration pathPrefix query reReplaceAll safeHtml
    sortByLabel stripDomain stripPort strvalue tableLink title toLower toTime toUpper value`,
  ),
  ...available({ since: 20 }, 'now toDuration'),
  ...available({ since: 21, advice: 'urlquery works in every release' }, 'urlQueryEscape'),
]);

export const ALERTMANAGER_TEMPLATE_FUNCTIONS: ReadonlyMap<string, Availability> = new Map([
  ...available({}, 'join match reReplaceAll safeHtml stringSlice title toLower toUpper trimSpace'),
  ...available({ since: 20 }, 'date humanizeDuration since tz'),
  ...available({ since: 21 }, 'safeUrl toJson urlUnescape'),
  ...available(
    { since: 22, advice: "if you mean Helm's function, let Helm render it first" },
    'append dict list now',
  ),
]);

/** The templates that Alertmanager defines before it reads a tenant's files. */
export const BUILT_IN_ALERTMANAGER_TEMPLATES: ReadonlyMap<string, Availability> = new Map([
  ...available(
    {},
    `
    __alertmanager __alertmanagerURL __description __subject __text_alert_list
    __text_alert_list_markdown discord.default.message discord.default.title email.default.html
    email.default.subject msteams.default.summary msteams.default.text msteams.default.title
    opsgenie.default.description opsgenie.default.message opsgenie.default.source
    pagerduty.default.client pagerduty.default.clientURL pagerduty.default.description
    pagerduty.default.instances pushover.default.message pushover.default.title
    pushover.default.url slack.default.callbackid slack.default.fallback slack.default.footer
    slack.default.iconemoji slack.default.iconurl slack.default.pretext slack.default.text
    slack.default.title slack.default.titlelink slack.default.username sns.default.message
    sns.default.subject telegram.default.message victorops.default.entity_display_name
    victorops.default.monitoring_tool victorops.default.state_message webex.default.message
    wechat.default.agent_id wechat.default.message wechat.default.to_party wechat.default.to_tag
    wechat.default.to_user`,
  ),
  ...available(
    { since: 20 },
    `
    discord.default.content jira.default.description jira.default.priority jira.default.summary
    msteamsv2.default.text msteamsv2.default.title rocketchat.default.alias
    rocketchat.default.emoji rocketchat.default.iconurl rocketchat.default.text
    rocketchat.default.title rocketchat.default.titlelink`,
  ),
  ...available({ since: 21 }, 'mattermost.default.text'),
  ...available(
    { since: 22 },
    `
    mattermost.default.color mattermost.default.fallback mattermost.default.title
    mattermost.default.titlelink mattermost.default.username slack.default.color`,
  ),
]);

/** The functions of Helm and its library Sprig that people most often bring along. */
export const HELM_FUNCTIONS: ReadonlyMap<string, Availability> = new Map(
  available(
    {},
    `
    abbrev add add1 addf ago append atoi b64dec b64enc base camelcase cat ceil coalesce compact
    concat contains date dateInZone dateModify default dict dig div divf duration durationRound
    empty env fail first float64 floor fromJson fromYaml get has hasKey hasPrefix hasSuffix
    include indent int int64 join kebabcase keys last list lookup lower max maxf merge min minf
    mod mul mulf nindent nospace now omit pick pluck plural prepend quote regexFind regexFindAll
    regexMatch regexReplaceAll regexSplit repeat replace required rest reverse round
    semverCompare seq set sha1sum sha256sum snakecase sortAlpha split splitList squote sub subf
    substr ternary toDate toJson toPrettyJson toRawJson toString toYaml tpl trim trimAll
    trimPrefix trimSuffix trunc tuple uniq unixEpoch until upper urlParse uuidv4 values without
    wrap`,
  ),
);
