// Runs templates in the real programs. Each function gives one result for each template.
import { type Cortex, eventually, runTool, startWebhookReceiver } from '@crossplane-cortex/testkit';
import { expect } from '@jest/globals';
import type { Generated } from './generate.ts';

export type Result = { readonly output: string } | { readonly error: string };

const PATIENT = { timeoutMs: 120_000 };
const LABELS = { job: 'web', code: '500' };
export const EXPR = Object.entries(LABELS).reduce(
  (expr, [name, value]) => `label_replace(${expr}, "${name}", "${value}", "", "")`,
  'vector(5) > 1',
);

const ALERTS = ['a', 'b'].map((pod) => ({
  status: 'firing',
  labels: { alertname: 'A', ...LABELS, pod },
  annotations: LABELS,
}));

const groupOf = (templates: readonly Generated[], alert = 'A') => ({
  name: 'g',
  rules: templates.map(({ text, definitions }, index) => ({
    alert,
    expr: EXPR,
    labels: { index: `${index}` },
    annotations: { a: definitions + text },
  })),
});

const resultOf = (text: string): Result =>
  text.startsWith('<error expanding template') ? { error: text } : { output: text };

export async function inPromtool(templates: readonly Generated[]): Promise<Result[]> {
  // The test expects no alert, so promtool prints those that it got.
  const tests = [{ alert_rule_test: [{ eval_time: '0m', alertname: 'A', exp_alerts: [] }] }];
  const { stdout, stderr } = await runTool('promtool', ['test', 'rules', 'test.json'], {
    'test.json': JSON.stringify({ rule_files: ['rules.json'], tests }),
    'rules.json': JSON.stringify({ groups: [groupOf(templates)] }),
  });
  const printed = [...(stdout + stderr).matchAll(/index="(\d+)".*\s+Annotations:\{a="(.*)"\}/g)];
  if (printed.length !== templates.length) throw new Error(`promtool said: ${stdout}${stderr}`);
  return printed.sort((a, b) => Number(a[1]) - Number(b[1])).map((match) => resultOf(match[2]));
}

export async function inAmtool(templates: readonly Generated[]): Promise<Result[]> {
  const data = {
    receiver: 'r',
    status: 'firing',
    alerts: ALERTS,
    groupLabels: LABELS,
    commonLabels: LABELS,
    commonAnnotations: LABELS,
    externalURL: 'http://alertmanager.example',
  };
  const results: Result[] = [];
  for (const { text, definitions } of templates) {
    const flags = ['--template.glob=a.tmpl', '--template.data=data.json'];
    const { code, stdout, stderr } = await runTool(
      'amtool',
      // Its parser of flags takes a value that starts with @ for a file's name.
      ['template', 'render', ...flags, `--template.text= ${text}`],
      { 'a.tmpl': definitions, 'data.json': JSON.stringify(data) },
    );
    results.push(code === 0 ? { output: stdout } : { error: stderr });
  }
  return results;
}

async function call({ url }: Cortex, tenant: string, path: string, body?: object) {
  const response = await fetch(url + path, {
    method: body ? 'POST' : 'GET',
    headers: { 'x-scope-orgid': tenant, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${answer}`);
  return answer;
}

const remove = ({ url }: Cortex, tenant: string, path: string) =>
  fetch(url + path, { method: 'DELETE', headers: { 'x-scope-orgid': tenant } });

/** Each batch replaces the last in one tenant, since a tenant with series takes much memory. */
export async function inRuler(cortex: Cortex, batch: number, templates: readonly Generated[]) {
  await call(cortex, 'rules', '/api/v1/rules/ns', groupOf(templates, `A${batch}`));
  const alerts = await eventually(async () => {
    const { data } = JSON.parse(await call(cortex, 'rules', '/prometheus/api/v1/alerts'));
    const own = data.alerts.filter(({ labels }) => labels.alertname === `A${batch}`);
    expect(own.length).toBe(templates.length);
    return own;
  }, PATIENT);
  await remove(cortex, 'rules', '/api/v1/rules/ns');
  return alerts
    .sort((a, b) => a.labels.index - b.labels.index)
    .map(({ annotations }) => resultOf(annotations.a));
}

/** Cortex tells nobody why a notification failed, but it counts those that did. */
async function failedNotifications(cortex: Cortex, tenant: string) {
  return (await call(cortex, tenant, '/metrics'))
    .split('\n')
    .filter((line) => line.startsWith('cortex_alertmanager_notifications_failed_total{'))
    .filter((line) => line.includes(`user="${tenant}"`))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

export async function inAlertmanager(
  cortex: Cortex,
  batch: number,
  templates: readonly Generated[],
): Promise<Result[]> {
  const tenant = `receivers-${batch}`;
  const slack = await startWebhookReceiver();
  try {
    const slack_configs = templates.map(({ text }, index) => ({
      api_url: `${slack.url}/${index}`,
      text,
    }));
    const route = { receiver: 'r', group_by: ['job', 'code'], group_wait: '1s' };
    await call(cortex, tenant, '/api/v1/alerts', {
      alertmanager_config: JSON.stringify({
        templates: ['a.tmpl'],
        route,
        receivers: [{ name: 'r', slack_configs }],
      }),
      template_files: { 'a.tmpl': templates.map(({ definitions }) => definitions).join('') },
    });
    await eventually(() => call(cortex, tenant, '/alertmanager/api/v2/alerts', ALERTS));
    await eventually(async () => {
      const failed = await failedNotifications(cortex, tenant);
      expect(slack.deliveries.length + failed).toBe(templates.length);
    }, PATIENT);
    await remove(cortex, tenant, '/api/v1/alerts');
    return templates.map((_, index) => {
      const delivery = slack.deliveries.find(({ path }) => path === `/${index}`);
      if (!delivery) return { error: 'nothing was delivered' };
      return { output: JSON.parse(delivery.body).attachments[0].text };
    });
  } finally {
    await slack.stop();
  }
}
