import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect } from '@jest/globals';
import { dump } from 'js-yaml';
import { run } from '../src/run.ts';

const root = mkdtempSync(join(tmpdir(), 'cli-'));
afterAll(() => rmSync(root, { recursive: true }));

export const repository = join(import.meta.dirname, '../../..');
const bundledComposition = readFileSync(
  join(repository, 'compositions/team-monitoring/composition.yaml'),
  'utf8',
);

export type Files = Record<string, string | Buffer>;

export function folder(files: Files = {}) {
  const path = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

interface Setting {
  files?: Files;
  cwd?: string;
  stdin?: string;
  env?: Record<string, string>;
  isTTY?: boolean;
}

export async function cli(argv: string[], setting: Setting = {}) {
  const { files, cwd = folder(files), stdin = '', env = {}, isTTY } = setting;
  const written = { stdout: '', stderr: '' };
  const output = (name: keyof typeof written) => ({
    isTTY,
    write: (text: string) => {
      written[name] += text;
    },
  });
  const code = await run(argv, {
    stdin: Readable.from([Buffer.from(stdin)]),
    stdout: output('stdout'),
    stderr: output('stderr'),
    env,
    cwd,
    version: '0.0.0',
    bundledComposition,
  });
  return { code, ...written };
}

/** The findings for these files, each named on the command line. */
export async function findingsIn(files: Files, names = Object.keys(files)) {
  const { stdout } = await cli(['validate', '--output=json', ...names], { files });
  return JSON.parse(stdout).findings;
}

export function manifest(kind: string, name: string, forProvider: object, spec: object = {}) {
  const apiVersion = 'config.cortexmetrics.io/v1alpha1';
  return { apiVersion, kind, metadata: { name }, spec: { forProvider, ...spec } };
}

export function ruleGroup(name: string, forProvider: object = {}, spec: object = {}) {
  const rules = [{ alert: 'Down', expr: 'up == 0' }];
  const defaults = { tenantConfigRef: { name: 'tenant' }, namespace: 'ns', groupName: name, rules };
  return manifest('RuleGroup', name, { ...defaults, ...forProvider }, spec);
}

export function stream(...documents: object[]) {
  return documents.map((document) => `---\n${dump(document)}`).join('');
}

export async function post(url: string, tenant: string, body: object) {
  const headers = { 'x-scope-orgid': tenant };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  expect({ ok: response.ok, answer: await response.text() }).toMatchObject({ ok: true });
}

export function teamMonitoring(spec: object, metadata: object = {}) {
  return {
    apiVersion: 'platform.cortexmetrics.io/v1alpha1',
    kind: 'TeamMonitoring',
    metadata: { name: 'pay', namespace: 'payments', ...metadata },
    spec,
  };
}

export function prometheusRule(name: string, rules: object[], metadata: object = {}) {
  return {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'PrometheusRule',
    metadata: { name, namespace: 'payments', ...metadata },
    spec: { groups: [{ name: 'g', rules }] },
  };
}

export function group(name: string, expr = 'up == 0') {
  return { name, rules: [{ record: `${name}:down`, expr }] };
}

/** A Composition of TeamMonitoring, unless `spec` says otherwise. */
export function composition(name: string, fields: object = {}, spec: object = {}) {
  const input = { apiVersion: 'fn.cortexmetrics.io/v1alpha1', kind: 'Input', tenant: { id: name } };
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name, labels: { flavour: name } },
    spec: {
      compositeTypeRef: {
        apiVersion: 'platform.cortexmetrics.io/v1alpha1',
        kind: 'TeamMonitoring',
      },
      mode: 'Pipeline',
      pipeline: [{ step: 'expand', functionRef: { name: 'f' }, input: { ...input, ...fields } }],
      ...spec,
    },
  };
}
