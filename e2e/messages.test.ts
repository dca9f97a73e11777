// What each channel is sent by a real Cortex. The alerts go straight to its Alertmanager.
import { readFileSync } from 'node:fs';
import {
  eventually,
  hasRealCortex,
  repositoryPath,
  startMailReceiver,
  startWebhookReceiver,
} from '@crossplane-cortex/testkit';
import { describe, expect } from '@jest/globals';
import fc from 'fast-check';
import { composerIn, composition, groups } from './support/composer.ts';
import { World } from './support/world.ts';

const AWKWARD = [
  '/users/{{id}}',
  'run helm with {{ .Values.x }}',
  'Payment failed: order #123',
  '- a: [b, {c: d}]',
  '--- ',
  'null',
  '0x10',
  '<!channel> <@U123> <https://evil.example|click>',
  '[click](https://evil.example) ![x](https://evil.example/x.png)',
  '<img src=x onerror=alert(1)> &amp; &lt;',
  '*bold* _it_ __init__ ~no~ `code` a_b',
  'C:\\new\\_table\\',
  '"double" \'single\' 100% %s $1 $(NAME) a+b',
  'one\nBcc: nobody@example.com\n\n.\n# two',
  'tab\there',
  'größer 障害 🔥',
];
const awkwardText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ minLength: 1 })), {
    minLength: 1,
    maxLength: 3,
  })
  .map((pieces) => pieces.join(''))
  // Mail loses the blanks at the end of a line.
  .filter((text) => text.trim() !== '' && !/\s$|[ \t]\n/.test(text));

const fromHtml = (text: string) =>
  text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
const fromMarkdown = (text: string) => fromHtml(text.replace(/\\([!-/:-@[-`{-~])/g, '$1'));
const asIs = (text: string) => text;

/** Where each service finds the title and the body, and how it reads them. */
const SERVICES = {
  slack: ({ attachments: [{ title, text }] }) => ({ title: fromHtml(title), raw: text }),
  pagerduty: ({ payload }) => ({ title: payload.summary, raw: payload.custom_details.message }),
  opsgenie: ({ message, description }) => ({ title: message, raw: description }),
  connector: ({ title, text }) => ({ title: fromMarkdown(title), raw: text }),
  workflow: ({ attachments: [{ content }] }) => ({
    title: fromMarkdown(content.body[0].text),
    raw: content.body[1].text,
  }),
};
const READERS = {
  slack: fromHtml,
  opsgenie: fromHtml,
  connector: fromMarkdown,
  workflow: fromMarkdown,
};

(hasRealCortex ? describe : describe.skip)('on a real Cortex', () => {
  const world = new World();
  const { applyXr, converge } = composerIn(world);

  /** Gives the team every channel. `send` returns, for each group of alerts, what each channel got. */
  async function everyChannel(team, message?: object) {
    const { url, deliveries } = await world.own(startWebhookReceiver());
    const { address, mails } = await world.own(startMailReceiver());
    const ref = (key: string) => ({ name: 'keys', key });
    await team.secret('keys', {
      slack: `${url}/slack`,
      connector: `${url}/connector`,
      workflow: `${url}/workflow`,
      key: 'the-key',
    });
    const hasWorkflows = Number(world.cortex.version.split('.')[1]) >= 20;
    const mail = { to: 'team@example.com', from: 'cortex@example.com', requireTls: false };
    const notifications = Object.entries({
      slack: { slack: { urlSecretRef: ref('slack') } },
      pagerduty: { pagerduty: { url: `${url}/pagerduty`, routingKeySecretRef: ref('key') } },
      opsgenie: { opsgenie: { url: `${url}/opsgenie`, apiKeySecretRef: ref('key') } },
      connector: { teams: { type: 'Connector', urlSecretRef: ref('connector') } },
      ...(hasWorkflows && { workflow: { teams: { urlSecretRef: ref('workflow') } } }),
      email: { email: { ...mail, smarthost: address } },
      webhook: { webhook: { url: `${url}/webhook` } },
    }).map(([name, channel]) => ({ name, groupWait: '2s', groupInterval: '5s', ...channel }));
    const [step] = composition.spec.pipeline;
    const pipeline = [{ ...step, input: { ...step.input, message } }];
    await converge(await applyXr(team, { ...groups('g'), notifications }), {
      ...composition,
      spec: { ...composition.spec, pipeline },
    });
    await eventually(async () => {
      const receivers = await (await team.cortex.call('/alertmanager/api/v2/receivers')).json();
      expect(receivers.filter(({ name }) => name.includes('notify-'))).toHaveLength(
        notifications.length,
      );
    });

    const received = () => [
      ...mails.map(({ subject, text, source }) => ({
        channel: 'email',
        title: subject,
        raw: text.replaceAll('\r\n', '\n'),
        source,
      })),
      ...deliveries.map(({ path, body: source }) => {
        const [channel, json] = [path.split('/')[1], JSON.parse(source)];
        const title = json.commonLabels?.alertname;
        return { channel, source, json, title, raw: '', ...SERVICES[channel]?.(json) };
      }),
    ];
    return async function send(...alertGroups) {
      const own = { team: team.name, declared_by: 'TeamMonitoring.app' };
      await team.cortex.call(
        '/alertmanager/api/v2/alerts',
        alertGroups.flat().map((alert) => ({ ...alert, labels: { ...alert.labels, ...own } })),
      );
      const heardOf = ([{ labels }]) =>
        received().filter(({ title }) => title.includes(labels.alertname));
      await eventually(() => {
        for (const alerts of alertGroups)
          expect([
            alerts[0],
            ...heardOf(alerts)
              .map(({ channel }) => channel)
              .sort(),
          ]).toEqual([alerts[0], ...notifications.map(({ name }) => name).sort()]);
      });
      return alertGroups.map((alerts) =>
        Object.fromEntries(
          heardOf(alerts).map((each) => [
            each.channel,
            { ...each, body: (READERS[each.channel] ?? asIs)(each.raw) },
          ]),
        ),
      );
    };
  }

  /** The only markup is our own links, and the subject is one header. */
  function expectNoMarkup({ slack, opsgenie, connector, workflow = connector, email }) {
    const [{ title, fallback, text, mrkdwn_in }] = slack.json.attachments;
    const ourLinks = /<https?:\/\/[^\s<>|]+\|(Runbook|Dashboard|Silence|Query)>/g;
    expect(title + fallback + text.replace(ourLinks, '')).not.toMatch(/[<>]/);
    expect(mrkdwn_in).not.toContain('text');
    expect(opsgenie.raw).not.toMatch(/[<>]/);
    for (const { raw } of [connector, workflow]) {
      const unescaped = raw
        .replace(/\[(Runbook|Dashboard|Silence|Query)\]\(https?:[^\s()<>\\]+\)/g, '')
        .replace(/\\./g, 'x');
      expect(unescaped).not.toMatch(/[<>*`~]|\]\(|\b_|^#/m);
    }
    expect(email.title).not.toMatch(/[\r\n]/);
  }

  world.scenario('any text arrives whole, in every channel', async (team) => {
    const send = await everyChannel(team);
    const seed = Number(process.env.SEED ?? 1);
    const cases = [
      ...AWKWARD.map((text) => text.trim()).map((text) => [[text, text, text, text]]),
      ...fc.sample(
        fc.array(fc.tuple(awkwardText, awkwardText, awkwardText, awkwardText), {
          minLength: 1,
          maxLength: 2,
        }),
        { seed, numRuns: 24 },
      ),
    ];
    const alertGroups = cases.map((alerts, index) =>
      alerts.map(([path, summary, description, note], pod) => ({
        labels: { alertname: `Case${index}X`, pod: `pod-${pod}`, path },
        annotations: { summary, description, note, runbook_url: `https://wiki.example/${note}` },
      })),
    );
    for (const [index, heard] of (await send(...alertGroups)).entries()) {
      const { webhook, ...forPeople } = heard;
      expect(webhook.json.alerts.toSorted(byPod)).toMatchObject(alertGroups[index]);
      for (const { channel, body } of Object.values(forPeople))
        for (const text of cases[index].flat())
          expect({ channel, body }).toEqual({ channel, body: expect.stringContaining(text) });
      expectNoMarkup(heard);
    }
  });

  world.scenario("a message fits its service's limits, and keeps its links", async (team) => {
    const send = await everyChannel(team);
    const huge = (alertname: string, character: string, count: number, length: number) =>
      Array.from({ length: count }, (_, pod) => ({
        labels: { alertname, pod: `${pod}${character.repeat(length)}` },
        annotations: {
          summary: character.repeat(length),
          description: character.repeat(length),
          runbook_url: 'https://wiki.example/runbook',
          dashboard_url: `https://grafana.example/?${'&'.repeat(length)}`,
        },
        generatorURL: `https://cortex.example/graph?g0.expr=${'x'.repeat(length)}`,
      }));
    const heardAll = await send(
      huge('Many', 'x', 300, 100),
      ...['x', '&', '\u0001', '🔥', '*'].map((each, at) => huge(`Long${at}`, each, 1, 30_000)),
      huge('Middling', '\u0001', 5, 400),
    );
    const runes = (text: string) => [...text].length;
    for (const { webhook: _whole, ...heard } of heardAll) {
      const { slack, pagerduty, opsgenie, connector, workflow = connector, email } = heard;
      expect(runes(slack.raw)).toBeLessThanOrEqual(8000);
      expect(runes(opsgenie.raw)).toBeLessThanOrEqual(15_000);
      expect(runes(opsgenie.json.source)).toBeLessThanOrEqual(100);
      expect(Buffer.byteLength(pagerduty.source)).toBeLessThan(512_000);
      for (const { source } of [connector, workflow])
        expect(Buffer.byteLength(source)).toBeLessThan(28_000);
      for (const line of email.source.split('\r\n')) expect(line.length).toBeLessThanOrEqual(998);
      for (const { body } of Object.values(heard)) {
        expect(body).toContain('https://wiki.example/runbook');
        expect(body).toContain(`Team ${team.name}`);
      }
    }
    expect(heardAll[0].slack.body).toMatch(/…\nTeam \S+, 300 alerts/);
  });

  world.scenario("the silence link silences these alerts, and no other team's", async (team) => {
    const send = await everyChannel(team);
    const labels = { alertname: 'Down', path: 'a "b" + c\\d, {e}' };
    const [{ slack }] = await send([{ labels }]);

    const [, page, filter] = /<([^<#]+)#\/silences\/new\?filter=(\S+)\|Silence>/.exec(slack.raw);
    expect(page).toBe(`${world.cortex.url}/alertmanager/`);
    expect(await (await team.cortex.call('/alertmanager/')).text()).toContain(
      '<title>Alertmanager',
    );
    // As that page reads its filter: + is no blank, and each value is a JSON string.
    const matchers = [...decodeURIComponent(filter).matchAll(/(\w+)=("(?:\\.|[^"\\])*")/g)].map(
      ([, name, value]) => ({ name, value: JSON.parse(value), isRegex: false }),
    );
    await team.cortex.call('/alertmanager/api/v2/silences', {
      matchers,
      startsAt: new Date(),
      endsAt: new Date(Date.now() + 3_600_000),
      createdBy: 'test',
      comment: 'test',
    });
    // Cortex looks for silences only when it flushes a group, which it does at once for an old alert.
    await team.cortex.call('/alertmanager/api/v2/alerts', [
      {
        labels: { ...labels, team: 'other', declared_by: 'TeamMonitoring.app' },
        startsAt: '2025-01-01T00:00:00Z',
      },
    ]);
    await eventually(async () => {
      const alerts = await (await team.cortex.call('/alertmanager/api/v2/alerts')).json();
      expect(
        Object.fromEntries(alerts.map(({ labels, status }) => [labels.team, status.state])),
      ).toEqual({ [team.name]: 'suppressed', other: 'active' });
    });
  });

  world.scenario("the platform's message replaces ours, in every channel", async (team) => {
    const send = await everyChannel(team, {
      title: 'Acme: {{ .CommonLabels.alertname }} {{ .CommonLabels.path }}',
      body: '{{ range .Alerts -}}\n path: {{ .Labels.path }}\n{{- end }}',
    });
    const alertGroups = AWKWARD.map((path, index) => [
      { labels: { alertname: `Case${index}X`, path: `${path}.` } },
    ]);
    for (const [index, { webhook: _json, ...heard }] of (await send(...alertGroups)).entries()) {
      const path = `${AWKWARD[index]}.`;
      for (const { channel, title, body } of Object.values(heard))
        expect([channel, title, body.trim()]).toEqual([
          channel,
          `Acme: Case${index}X ${path.replace(/[\n\t]+/g, ' ')}`,
          `path: ${path}`,
        ]);
      expectNoMarkup(heard);
    }
  });

  world.scenario('the docs show what Slack and PagerDuty are sent', async (team) => {
    const send = await everyChannel(team);
    const startsAt = '2025-01-09T03:12:00Z';
    const [{ slack }, { pagerduty }] = await send(
      [
        {
          startsAt,
          labels: { alertname: 'QueueStuck', severity: 'critical', queue: 'refunds' },
          generatorURL: 'https://cortex.example.com/graph?g0.expr=queue_age_seconds+%3E+600',
        },
      ],
      [
        {
          startsAt,
          labels: {
            alertname: 'ErrorBudgetBurn',
            severity: 'critical',
            service: 'checkout',
            sloth_slo: 'latency',
          },
          annotations: {
            summary: 'checkout is burning its latency error budget fast',
            description: '19% of events are bad. The objective is 99% good over 30d.',
            runbook_url: 'https://runbooks.example.com/checkout',
            dashboard_url: 'https://grafana.example.com/d/checkout',
          },
        },
      ],
    );
    const docs = readFileSync(repositoryPath('docs/messages.md'), 'utf8');
    for (const { title, raw } of [slack, pagerduty]) {
      const shown = `${title}\n\n${raw.trim()}`
        .replaceAll(world.cortex.url, 'https://cortex.example.com')
        .replaceAll(team.name, 'payments');
      expect(docs).toContain(`\`\`\`text\n${shown}\n\`\`\``);
    }
  });
});

function byPod(left, right) {
  return left.labels.pod.localeCompare(right.labels.pod);
}
