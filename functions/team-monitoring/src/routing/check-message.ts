import {
  type CheckOptions,
  checkAlertmanagerConfig,
  didYouMean,
  errorAt,
  escapeVariables,
  type Finding,
  isError,
  splitTemplate,
  type TemplateToken,
  templateTokens,
  warningAt,
} from '@crossplane-cortex/formats';
import type { MessageSettings } from './message.ts';

/** The types in Alertmanager's data, each named as a finding speaks of it. */
type Type =
  | 'the data'
  | 'the alerts'
  | 'a part of the alerts'
  | 'an alert'
  | 'a label set'
  | 'a list of pairs'
  | 'a pair'
  | 'a list of texts'
  | 'a text'
  | 'a number'
  | 'a time';

/** With their methods. Any other field of a label set is a label. A time's are not checked. */
const FIELDS: Partial<Record<Type, Record<string, Type>>> = {
  'the data': {
    '.Receiver': 'a text',
    '.Status': 'a text',
    '.Alerts': 'the alerts',
    '.GroupLabels': 'a label set',
    '.CommonLabels': 'a label set',
    '.CommonAnnotations': 'a label set',
    '.ExternalURL': 'a text',
  },
  'the alerts': { '.Firing': 'a part of the alerts', '.Resolved': 'a part of the alerts' },
  'an alert': {
    '.Status': 'a text',
    '.Labels': 'a label set',
    '.Annotations': 'a label set',
    '.StartsAt': 'a time',
    '.EndsAt': 'a time',
    '.GeneratorURL': 'a text',
    '.Fingerprint': 'a text',
  },
  'a label set': {
    '.SortedPairs': 'a list of pairs',
    '.Remove': 'a label set',
    '.Names': 'a list of texts',
    '.Values': 'a list of texts',
  },
  'a list of pairs': {
    '.Names': 'a list of texts',
    '.Values': 'a list of texts',
    '.String': 'a text',
  },
  'a pair': { '.Name': 'a text', '.Value': 'a text' },
};

const ITEMS: Partial<Record<Type, Type>> = {
  'the alerts': 'an alert',
  'a part of the alerts': 'an alert',
  'a label set': 'a text',
  'a list of pairs': 'a pair',
  'a list of texts': 'a text',
};

const SIGNATURES = new Map<string, { takes: Type[]; gives?: Type }>([
  ['toUpper', { takes: ['a text'], gives: 'a text' }],
  ['toLower', { takes: ['a text'], gives: 'a text' }],
  ['title', { takes: ['a text'], gives: 'a text' }],
  ['trimSpace', { takes: ['a text'], gives: 'a text' }],
  ['urlUnescape', { takes: ['a text'], gives: 'a text' }],
  ['safeHtml', { takes: ['a text'] }],
  ['safeUrl', { takes: ['a text'] }],
  ['match', { takes: ['a text', 'a text'] }],
  ['reReplaceAll', { takes: ['a text', 'a text', 'a text'], gives: 'a text' }],
  ['join', { takes: ['a text', 'a list of texts'], gives: 'a text' }],
  ['date', { takes: ['a text', 'a time'], gives: 'a text' }],
  ['tz', { takes: ['a text', 'a time'], gives: 'a time' }],
  ['since', { takes: ['a time'] }],
]);

const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge'];

/** What is known of a value. Nothing is reported about one of unknown type. */
interface Value {
  readonly type?: Type;
  /** As written. */
  readonly constant?: string;
}

/** What holds until the next `end`. */
interface Block {
  dot: Value;
  readonly variables: Map<string, Value>;
  /** Whether a condition may keep this from running for the alerts that it would fail on. */
  isGuarded: boolean;
}

interface Reader {
  /** The rest of the action. */
  readonly tokens: TemplateToken[];
  readonly block: Block;
  /** The variables that are set again somewhere, perhaps to another type. */
  readonly reassigned: ReadonlySet<string>;
  readonly findings: Finding[];
}

/**
 * What is wrong with the platform's templates. Cortex would store a broken one, and then fail every
 * notification of every team, so a certain fault is an error. Paths start at `input`.
 */
export function checkMessage(
  message: MessageSettings['message'],
  options: CheckOptions,
): Finding[] {
  return (['title', 'body'] as const).flatMap((field) => {
    const template = message[field];
    if (!template) return [];
    const path = ['input', 'message', field];
    const findings = checkAsReceiverField(template, options).map(
      ({ code, message: text, versions }): Finding => {
        // The base may define the template, and the Cortex may be new enough.
        const mayWork =
          code === 'undefined-template' || (versions && options.cortexMinor === undefined);
        const severity = mayWork ? 'warning' : 'error';
        return { code, severity, path, message: text, ...(versions && { versions }) };
      },
    );
    if (findings.some(isError)) return findings;
    return [...findings, ...checkTypes(template).map((finding) => ({ ...finding, path }))];
  });
}

function checkAsReceiverField(template: string, options: CheckOptions): Finding[] {
  const slack = { api_url: '$(URL)', text: escapeVariables(template) };
  const config = { route: { receiver: 'a' }, receivers: [{ name: 'a', slack_configs: [slack] }] };
  const source = { variables: [{ name: 'URL' }], scope: { team: 'a' } };
  return checkAlertmanagerConfig(
    { ...source, alertmanagerConfig: JSON.stringify(config) },
    options,
  );
}

/** Follows the types of the dot and the variables through a template that is known to parse. */
function checkTypes(template: string): Finding[] {
  const all = templateTokens(template);
  const reassigned = new Set(
    all.filter((_, index) => all[index + 1]?.text === '=').map(({ text }) => text),
  );
  const findings: Finding[] = [];
  const blocks = [startWith({ type: 'the data' })];
  for (const { kind, text } of splitTemplate(template)) {
    const [block, tokens] = [blocks.at(-1), templateTokens(text).slice(1, -1)];
    if (block && kind === 'action') readAction({ tokens, block, reassigned, findings }, blocks);
  }
  return [...new Map(findings.map((finding) => [finding.message, finding])).values()];
}

function startWith(dot: Value): Block {
  return { dot, variables: new Map([['$', dot]]), isGuarded: false };
}

function readAction(reader: Reader, blocks: Block[]): void {
  const { tokens, block } = reader;
  const keyword = accept(
    reader,
    'end',
    'else',
    'if',
    'with',
    'range',
    'define',
    'block',
    'template',
  );
  if (keyword === 'end') {
    blocks.pop();
  } else if (keyword === 'else') {
    block.dot = blocks.at(-2)?.dot ?? {};
    const chained = accept(reader, 'if', 'with');
    if (chained) readBranch(reader, chained);
  } else if (keyword === 'if' || keyword === 'with' || keyword === 'range') {
    const inner = { ...block, variables: new Map(block.variables) };
    blocks.push(inner);
    readBranch({ ...reader, block: inner }, keyword);
  } else if (keyword) {
    // The template's name.
    tokens.shift();
    const argument = readPipeline(reader);
    if (keyword !== 'template') blocks.push(startWith(argument));
  } else {
    const names = readDeclarations(reader);
    declare(reader, names, readPipeline(reader));
  }
}

function readBranch(reader: Reader, keyword: string): void {
  const { block, findings } = reader;
  const names = readDeclarations(reader);
  let value = readPipeline(reader);
  if (keyword === 'range') {
    const { type } = value;
    value = { type: type && ITEMS[type] };
    if (type && type !== 'a number' && !value.type) {
      findings.push(alwaysFails(`range takes a list or a label set, and is given ${type}`));
    }
  }
  declare(reader, names, value);
  if (keyword !== 'if') block.dot = value;
  // A loop over all the alerts always runs.
  block.isGuarded ||= keyword !== 'range';
}

function readDeclarations({ tokens }: Reader): string[] {
  const sign = tokens[1]?.text === ',' ? 3 : 1;
  if (![':=', '='].includes(tokens[sign]?.text ?? '')) return [];
  const declared = tokens.splice(0, sign + 1).filter(({ kind }) => kind === 'variable');
  return declared.map(({ text }) => text);
}

/** Of the two names that `range` may set, the first is an index or a key. */
function declare({ block, reassigned }: Reader, names: readonly string[], value: Value): void {
  for (const name of names) {
    block.variables.set(name, name === names.at(-1) && !reassigned.has(name) ? value : {});
  }
}

/** Up to the end of the action, or to a `)`. */
function readPipeline(reader: Reader): Value {
  let value = readCommand(reader, []);
  while (accept(reader, '|')) value = readCommand(reader, [value]);
  return value;
}

function readCommand(reader: Reader, piped: readonly Value[]): Value {
  const { tokens, block } = reader;
  const name = tokens[0]?.kind === 'word' ? tokens.shift()?.text : undefined;
  // These two stop at the argument that decides them.
  const isGuarded = block.isGuarded || name === 'and' || name === 'or';
  const operands: Value[] = [];
  while (tokens[0] && !['|', ')'].includes(tokens[0].text)) {
    operands.push(readOperand({ ...reader, block: { ...block, isGuarded } }));
  }
  return name ? call(reader, name, [...operands, ...piped]) : (operands[0] ?? {});
}

function readOperand(reader: Reader): Value {
  const { tokens } = reader;
  const head = tokens.shift();
  let value = head ? readTerm(reader, head) : {};
  while (tokens[0]?.kind === 'field' && !tokens[0].spaced) {
    value = fieldOf(reader, value, tokens[0].text);
    tokens.shift();
  }
  return value;
}

function readTerm(reader: Reader, { kind, text }: TemplateToken): Value {
  const { dot, variables } = reader.block;
  if (kind === 'dot') return dot;
  if (kind === 'field') return fieldOf(reader, dot, text);
  if (kind === 'variable') return variables.get(text) ?? {};
  if (kind === 'string') return { type: 'a text', constant: text };
  if (kind === 'number') return { type: 'a number', constant: text };
  if (text !== '(') return {};
  const value = readPipeline(reader);
  accept(reader, ')');
  return value;
}

function accept({ tokens }: Reader, ...texts: string[]): string | undefined {
  return texts.includes(tokens[0]?.text ?? '') ? tokens.shift()?.text : undefined;
}

function fieldOf({ findings }: Reader, { type }: Value, name: string): Value {
  if (!type || type === 'a time') return {};
  const fields = FIELDS[type] ?? {};
  if (fields[name] || type === 'a label set') return { type: fields[name] ?? 'a text' };
  const names = Object.keys(fields);
  const advice = FIELDS['the data']?.[name]
    ? `; did you mean $${name}?`
    : didYouMean(name, names) || (names.length > 0 ? `; use one of ${names.join(', ')}` : '');
  const message = `fails when it runs: there is no field ${name} in ${type}${advice}`;
  findings.push(errorAt('template-unknown-field', [], message));
  return {};
}

function call(reader: Reader, name: string, args: readonly Value[]): Value {
  const { findings } = reader;
  const types = args.map(({ type }) => type);
  const signature = SIGNATURES.get(name);
  if (signature) {
    const { takes } = signature;
    if (types.length !== takes.length || types.some((type, at) => type && type !== takes[at])) {
      findings.push(
        alwaysFails(`${name} takes ${takes.join(', then ')}; a piped value comes last`),
      );
    }
  }
  if (COMPARISONS.includes(name) && types.includes('a text') && types.includes('a number')) {
    findings.push(alwaysFails(`${name} cannot compare a text with a number; quote the number`));
  }
  const risk = riskOf(reader, name, args);
  if (risk)
    findings.push(warningAt('template-invalid-command', [], `loses a notification ${risk}`));

  if (name === 'len') return { type: 'a number' };
  if (name === 'index' && args.length === 2) return { type: types[0] && ITEMS[types[0]] };
  return { type: signature?.gives };
}

/** When a call fails that works for some alerts, or on some Cortex, and what to do about it. */
function riskOf({ block }: Reader, name: string, args: readonly Value[]): string | undefined {
  const [first, ...bounds] = args;
  if (name === 'tz' && first?.constant !== '"UTC"') {
    return "if Cortex has no time zone data, as in its official images; do without tz, or mount /usr/share/zoneinfo into the Alertmanager's pods";
  }
  if (block.isGuarded) return undefined;
  const highest = Math.max(...bounds.map(({ constant }) => Number(constant ?? 0)));
  if (name === 'index' && first?.type === 'a part of the alerts') {
    return 'when index finds no firing, or no resolved, alert; use index .Alerts 0, or test with if first';
  }
  if (name === 'index' && first?.type === 'the alerts' && highest > 0) {
    return 'when index finds too few alerts; use range, or test len with if first';
  }
  if (name === 'slice' && highest > 1) {
    return 'when slice is given less than it cuts out; test len with if first, or cut a text with printf "%.80s"';
  }
  return undefined;
}

function alwaysFails(reason: string): Finding {
  return errorAt('template-invalid-command', [], `fails when it runs: ${reason}`);
}
