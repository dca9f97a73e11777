// Reads the model-written inputs in inputs/. A file has one on each line, and `//` starts a comment.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { RuleGroup } from '../../src/index.ts';

/** Written after an input, where Cortex's verdict alone does not tell the right result. */
const MARKS = [
  // Cortex refuses it with default flags only.
  'needs-flag',
  // A supported release accepts it whose verdicts may not be recorded.
  'other-release',
  // Cortex stores it, and then cannot evaluate it.
  'fails-to-evaluate',
] as const;

type Content =
  | { expr: string }
  | { group: RuleGroup }
  | { alertmanagerConfig: string; templateFiles: Record<string, string> };

export interface Input {
  /** Its use and its line, as written. */
  name: string;
  /** Of the content, so that no verdict outlives an edit of its input. */
  hash: string;
  content: Content;
  mark?: (typeof MARKS)[number];
}

const INVISIBLE = { '␤': '\n', '␍': '\r', '␉': '\t', '␛': '\x1b', '␣': '\u00a0' };
const ALERT = { alert: 'Hot', expr: 'oven > 250' };
const MINIMAL = 'route: {receiver: main}\nreceivers: [{name: main}]\n';

// Nothing listens there, and the tenant that holds these configs never has an alert.
const withUrls = (text: string) => text.replace(/\bURL\b/g, '"http://127.0.0.1:1/"');
const config = (alertmanagerConfig: string, templateFiles = {}) => ({
  alertmanagerConfig,
  templateFiles,
});
const withRoute = (fields: string) =>
  config(`route: {receiver: main, routes: [{${fields}}]}
receivers: [{name: main}]
time_intervals: [{name: night}]`);
const withFile = (name: string, text: string) =>
  config(`${MINIMAL}templates: [${JSON.stringify(name)}]`, { [name]: text });

const USES: [use: string, file: string, toContent: (text: string) => Content][] = [
  ['expression', 'promql', (expr) => ({ expr })],
  [
    'group',
    'rule-groups',
    (json) => ({ group: { name: 'g', rules: [ALERT], ...JSON.parse(json) } }),
  ],
  [
    'annotation',
    'templates',
    (summary) => ({ group: { name: 'g', rules: [{ ...ALERT, annotations: { summary } }] } }),
  ],
  ['template file', 'templates', (text) => withFile('a.tmpl', text)],
  ['template name', 'template-names', (name) => withFile(name, 'text')],
  ['matcher', 'matchers', (text) => withRoute(`matchers: [${JSON.stringify(text)}]`)],
  ['route', 'routes', withRoute],
  [
    'receiver',
    'receivers',
    (fields) => config(`route: {receiver: main}\nreceivers: [{name: main, ${withUrls(fields)}}]`),
  ],
  [
    'time interval',
    'time-intervals',
    (fields) => config(`${MINIMAL}time_intervals: [{name: a, time_intervals: [{${fields}}]}]`),
  ],
  ['section', 'sections', (text) => config(MINIMAL + withUrls(text))],
  [
    'YAML value',
    'yaml-values',
    (text) =>
      config(`route: {receiver: main}
receivers:
  - name: main
    slack_configs:
    - api_url: ${withUrls('URL')}
      text: ${text}
`),
  ],
  ['document', 'documents', (text) => config(text)],
];

export const INPUTS: Input[] = USES.flatMap(([use, file, toContent]) =>
  readFileSync(new URL(`inputs/${file}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('//'))
    .map((line) => {
      const [written, mark] = line.split('  // ');
      if (mark && !MARKS.includes(mark))
        throw new Error(`${file}.txt has an unknown mark: ${line}`);
      const content = toContent(written.replace(/[␤␍␉␛␣]/g, (symbol) => INVISIBLE[symbol]));
      const hash = createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 10);
      return { name: `${use}: ${written}`, hash, content, mark };
    }),
);
