// What is fuzzed. A target throws where a parser crashes, or breaks a promise that others rely on.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  canonicalYaml,
  checkAlertmanagerConfig,
  checkPromql,
  checkRuleGroup,
  forceMatchers,
  isError,
  mergeDocument,
  parseMatchers,
  readYaml,
  renderPart,
  splitDocument,
  splitTemplate,
  templateCalls,
  writeYaml,
  YamlError,
  type YamlNode,
} from '../../src/index.ts';
import { finish } from '../../src/steps.ts';
import { readWrittenYaml } from '../../src/yaml/read-written.ts';
import { generateTemplates, RECEIVERS, RULES } from '../template-engines/generate.ts';
import { INPUTS } from '../verdicts/inputs.ts';

const STORED = JSON.parse(
  readFileSync(new URL('../stored-format-1.json', import.meta.url), 'utf8'),
);
const LIMITS = { maxCharacters: 1_000_000, maxNodes: 200_000 };
const NO_LIMITS = { maxCharacters: Infinity, maxNodes: Infinity };
const MINIMAL = 'route: {receiver: main}\nreceivers: [{name: main}]\n';

const words = (text: string) => [...text.trim().split(/\s+/), ' ', '\n'];
const written = (use: string) =>
  INPUTS.filter(({ name }) => name.startsWith(`${use}: `)).map(({ name }) =>
    name.slice(use.length + 2),
  );
const CONFIGS = INPUTS.flatMap(({ content }) => content.alertmanagerConfig ?? []);

const YAML_TOKENS = [
  ...words(`[ ] { } , : - ? " ' \\ # | > |+ >- |2 ! !!str !!binary &a *a <<: --- ... % ~ 0x1 1e3`),
  ...[
    ': ',
    '- ',
    '? ',
    '  ',
    '\t',
    '\r',
    '\r\n',
    '\n  ',
    '\n- ',
    '\ufeff',
    '\u0085',
    '\u2028',
    'a: ',
  ],
];
const REGEX_TOKENS = words(
  String.raw`( ) (?i) (?: [ ] [^ a-z \pL \PL \x{1e942} \Q \E {9} {1000} * + ? | . \ [[:alpha:]]`,
);

function fuzzYaml(text: string) {
  const source = { alertmanagerConfig: text };
  if (!checkAlertmanagerConfig(source).some(isError)) {
    // What passes the checks can be stored, and read back.
    const parts = [renderPart('ns/name', source, new Map())];
    const stored = splitDocument(mergeDocument({ cluster: 'default', parts }));
    assert.deepEqual([stored.kind, stored.intact], ['ours', true]);
  }
  let root: YamlNode;
  try {
    root = readYaml(text, LIMITS).root;
  } catch (error) {
    if (error instanceof YamlError) return;
    throw error;
  }
  if (root?.kind !== 'map') return;
  const written = writeYaml(root);
  assert.deepEqual(canonicalYaml(readYaml(written, NO_LIMITS).root), canonicalYaml(root));
  // In pieces, our own layout is always read, and any other text is read alike or not at all.
  const inPieces = (source: string) => finish(readWrittenYaml(source, NO_LIMITS, 20));
  assert.equal(canonicalYaml(inPieces(written)), canonicalYaml(root));
  assert.equal(canonicalYaml(inPieces(text) ?? root), canonicalYaml(root));
}

function fuzzTemplate(text: string) {
  checkRuleGroup({
    name: 'g',
    rules: [{ alert: 'A', expr: 'sum by (job) (a{job="b"}) > 1', labels: { summary: text } }],
  });
  const slack_configs = [
    { api_url: 'https://a.example', text, title: '{{ template "a.tmpl" . }}' },
  ];
  const config = { route: { receiver: 'main' }, receivers: [{ name: 'main', slack_configs }] };
  checkAlertmanagerConfig({
    alertmanagerConfig: JSON.stringify(config),
    templateFiles: { 'a.tmpl': text },
  });
  templateCalls(text, 'query');
  splitTemplate(text);
  const source = {
    alertmanagerConfig: `${MINIMAL}templates: [a.tmpl]`,
    templateFiles: { 'a.tmpl': text },
    scope: { team: 'a' },
  };
  if (!checkAlertmanagerConfig(source).some(isError)) renderPart('ns/name', source, new Map());
}

function fuzzPromql(text: string) {
  if (checkPromql(text).some(isError)) return;
  const faults = checkPromql(forceMatchers(text, { team: 'a"b' })).filter(isError);
  // The matchers make it longer, which may take it past a limit.
  assert.deepEqual(
    faults.filter(({ code }) => code !== 'limit-exceeded'),
    [],
  );
}

function fuzzMatchers(text: string) {
  parseMatchers(text);
  const route = { receiver: 'main', routes: [{ matchers: [text] }] };
  const config = { route, receivers: [{ name: 'main' }] };
  checkAlertmanagerConfig({ alertmanagerConfig: JSON.stringify(config) });
}

function fuzzSplitter(config: string) {
  const stored = splitDocument({ config, templateFiles: STORED.templateFiles });
  if (stored.kind !== 'ours') return;
  // A repair keeps every part.
  const owners = ({ parts }) => parts?.map(({ owner }) => owner).sort();
  assert.deepEqual(owners(splitDocument(mergeDocument(stored))), owners(stored));
}

export const TARGETS = {
  yaml: { seeds: CONFIGS, tokens: YAML_TOKENS, run: fuzzYaml },
  template: {
    seeds: [
      ...written('annotation'),
      ...[RULES, RECEIVERS]
        .flatMap((grammar) => generateTemplates(grammar, 1, 100))
        .map(({ text, definitions }) => definitions + text),
      '{{define "a"}}{{if .}}{{template "b" .}}{{end}}{{end}}{{block "b" .}}{{template "a" "b"}}{{end}}',
      '{{$q := "a+a+a"}}{{query $q}}{{humanize $q}}{{"{{"}}$value}}',
    ],
    tokens: [
      ...words(
        `{{ }} {{- -}} {{/* */}} ( ) | . .A $ $x := = " ' \` \\ , 1 0x 1e if else end range with define template block nil`,
      ),
      ...[
        '{{if .}}',
        '{{else if .}}',
        '{{range $x := .}}',
        '{{end}}',
        '{{define "a"}}',
        '{{template "a"}}',
        '{{template "a" .}}',
        '{{template "a.tmpl" "b"}}',
        '{{with $x := .Alerts}}',
        '{{query $q}}',
        '{{"{{"}}',
        '|print',
        '(args ',
        'a+',
      ],
    ],
    run: fuzzTemplate,
  },
  promql: {
    seeds: written('expression'),
    tokens: [
      ...words(
        `{ } , " ' \` = =~ != - ^ @ # : 5m 1 [5m] [5m:] up sum( rate( by(a) on(a) group_left bool offset or start()`,
      ),
      ...['+up', '{a=~"', '"}', ' or up'],
      ...REGEX_TOKENS,
    ],
    run: fuzzPromql,
  },
  matchers: {
    seeds: written('matcher'),
    tokens: [...words(String.raw`{ } , " ' = =~ !~ != a a=b, a=~" \x \u \377 \"`), ...REGEX_TOKENS],
    run: fuzzMatchers,
  },
  splitter: {
    seeds: [STORED.config, STORED.config.replace(/^#.*\n/gm, '')],
    tokens: [...YAML_TOKENS, ...STORED.config.split(/(?<=\n)/), '"inhibitRules":999999999'],
    run: fuzzSplitter,
  },
};
