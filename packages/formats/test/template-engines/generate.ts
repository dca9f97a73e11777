// Random templates that are well typed but for an occasional slip. The tables share nothing with the checker's.
import fc from 'fast-check';

/** For each type, the ways to make one, with `;` between them. `<type>` is a hole. */
type Grammar = Readonly<Record<string, string>>;

const SHARED = {
  int: `0; 1; 2; 0x1; 'a'; len <text>; len <labels>; len <items>; index <text> 0; <time>.Unix`,
  float: '1.5; 2.0; 1e3; <duration>.Seconds',
  text: `"a"; "12"; <labels>.job; <labels>.code; <labels>.none; index <labels> "job"; <data>.ExternalURL;
    toUpper <text>; <text> | title; reReplaceAll "a" <text> <text>; printf "%v" <any>; print <any> <any>;
    <any> | urlquery; html <any>; slice <text> 0; or <text> "b"; and <text> "c"; <time>.Format "15";
    <duration>.String; <time>.Month.String; printf "%.1f%%" <float>; printf "%.0f" <float>`,
  bool: `true; not <any>; eq <text> <text>; ne <int> <int>; lt <float> <float>; ge <int> <int>;
    <text> | le <text>; eq <bool> <bool>; eq <any> nil; eq <int> 1 <int>; match "a" <text>;
    <time>.Before <time>; gt <duration> <int>; eq <time> <time>; <time>.IsZero`,
  time: '<time>.Add <duration>; <time>.Add 1e9; <time>.UTC; <time>.AddDate 0 <int> 1; <time>.In <time>.Location',
  duration: '<time>.Sub <time>; <duration>.Round 1000',
  item: 'index <items> 0',
  items: 'slice <items> 0 1',
  safe: 'safeHtml <text>',
};

function withShared(own: Grammar): Grammar {
  const types = Object.keys({ ...SHARED, ...own });
  return Object.fromEntries(
    types.map((type) => [type, [own[type], SHARED[type]].filter(Boolean).join(';')]),
  );
}

// The first way of each type ends soonest, and is the one that is taken deep down.
export const RULES = withShared({
  data: '$',
  labels: '<data>.Labels; $labels; $externalLabels; <item>.Labels',
  float: `<data>.Value; $value; <item>.Value; value <item>; parseDuration "1h"; now; (args <float>).arg0`,
  number: '1.5; <float>; <int>; "3"; <labels>.code; <duration>',
  text: `"x"; humanize <number>; <number> | humanize1024; humanizeDuration <number>; humanizeTimestamp <number>;
    <number> | humanizePercentage; label "job" <item>; strvalue <item>; stripPort <text>; graphLink <text>;
    externalURL; urlQueryEscape <text>`,
  time: 'toTime 1; toTime <number>; (toTime <number>).Add (toDuration <number>)',
  duration: '(toTime 2).Sub (toTime 1)',
  items: 'query "vector(1)"; <items> | sortByLabel <text>; printf "vector(%v)" <int> | query',
  item: 'first <items>',
  pointer: 'toDuration <number>',
});

export const RECEIVERS = withShared({
  data: '$',
  labels: `<data>.CommonLabels; <data>.GroupLabels; <data>.CommonAnnotations; <item>.Labels; <item>.Annotations;
    <labels>.Remove <texts>`,
  text: `<data>.Status; <data>.Receiver; <item>.Status; <item>.Fingerprint; <item>.GeneratorURL; <pair>.Name;
    <texts> | join ","; trimSpace <text>; date "15" <time>; humanizeDuration <duration>; humanizeDuration <float>;
    toJson <any>; urlUnescape "a"`,
  texts: 'stringSlice "a"; stringSlice <text> <text>; <labels>.Names; <pairs>.Values',
  pairs: '<labels>.SortedPairs',
  pair: 'index <data>.CommonLabels.SortedPairs 0',
  time: '<item>.StartsAt; <item>.EndsAt; tz "UTC" <time>',
  duration: '<time>.Sub <time>; since <time>',
  items: '<data>.Alerts; <data>.Alerts.Firing; <data>.Alerts.Resolved',
  safe: 'safeUrl <text>',
});

const ITEMS = { items: 'item', labels: 'text', texts: 'text', pairs: 'pair' };
const STRAY_FIELDS = 'Labels Value Alerts Annotations Firing Names Name Status Unix String job';
const BUILT_IN_CALLS = [
  '"__subject" <data>',
  '"slack.default.fallback" <data>',
  '"opsgenie.default.description" <data>',
  '"__text_alert_list" <items>',
];
/** After a slip it may range over a duration, and Go would count each nanosecond. */
const END_RANGE = '{{ break }}{{ end }}';
const SLIP_ONE_IN = 14;
const MAX_DEPTH = 3;

export interface Generated {
  /** Each action follows a mark such as `@1@`, so the output shows which of them ran. */
  readonly text: string;
  /** The `define` of each template that it calls. */
  readonly definitions: string;
}

/** The names that are in scope, each with its type. */
type Names = Readonly<Record<string, string>>;

function generate(grammar: Grammar, id: number, draw: fc.GeneratorValue): Generated {
  const types = Object.keys(grammar);
  const below = (count: number) => draw(fc.noBias, fc.nat(count - 1));
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)];
  const waysTo = (type: string) => grammar[type].split(';').map((way) => way.trim());
  const slips = () => below(SLIP_ONE_IN) === 0;
  let [marks, definitions] = [0, ''];

  function operand(wanted: string, names: Names, depth: number): string {
    const type = wanted === 'any' || (depth <= MAX_DEPTH && slips()) ? pick(types) : wanted;
    const known = Object.keys(names).filter((name) => names[name] === type);
    if (known.length > 0 && below(3) > 0) return pick(known);
    const made = fill(depth >= MAX_DEPTH ? waysTo(type)[0] : pick(waysTo(type)), names, depth);
    return /[ ]|^\w+$/.test(made) && !/^\d/.test(made) ? `(${made})` : made;
  }

  function fill(way: string, names: Names, depth: number): string {
    return way
      .replace(/<(\w+)>(\.?)/g, (_, type, dot) => {
        const filled = operand(type, names, depth + 1);
        if (!dot) return filled;
        return filled === '.' ? '.' : `${/^[$.(]/.test(filled) ? filled : `(${filled})`}.`;
      })
      .trim();
  }

  /** Mostly one that uses the dot. A slip gives it an argument more or less, or a stray field. */
  function pipeline(names: Names): string {
    const all = types.flatMap(waysTo);
    const ofDot = all.filter((way) => way.includes(`<${names['.']}>`));
    const way = pick(ofDot.length > 0 && names['.'] !== 'data' ? ofDot : all);
    const slipped = [
      `${way} <any>`,
      way.replace(/ <\w+>$/, ''),
      `<any>.${pick(STRAY_FIELDS.split(' '))}`,
      `<${names['.']}>.${pick(STRAY_FIELDS.split(' '))}`,
    ];
    return fill(below(6) === 0 ? pick(slipped) : way, names, 0);
  }

  function statement(names: Names, depth: number): string {
    const mark = `@${marks++}@`;
    const type = pick(types);
    const some = (of = type) => operand(of, names, 1);
    const body = (more: Names = {}) => statement({ ...names, ...more }, depth + 1);
    const collection = pick(Object.keys(ITEMS).filter((each) => each in grammar));
    const item = ITEMS[collection];
    const call = () => {
      const name = `"t${id}-${marks}"`;
      const dot = pick(['data', type]);
      const inside = statement({ '.': dot, $: dot }, depth + 1);
      definitions += `{{ define ${name} }}${inside}{{ end }}`;
      return `{{ template ${name} ${below(10) === 0 ? '' : some(dot)} }}`;
    };
    const print = () => `{{ ${pipeline(names)} }}`;
    const forms = [
      print,
      print,
      call,
      () => `{{ if ${some('bool')} }}${body()}{{ else }}${body()}{{ end }}`,
      () => `{{ with ${some()} }}${body({ '.': type })}{{ else }}${body()}{{ end }}`,
      () => `{{ range ${some(collection)} }}${body({ '.': item })}${END_RANGE}`,
      () => `{{ range $i, $v := ${some(collection)} }}${body({ '.': item, $v: item })}${END_RANGE}`,
      () => `{{ $v := ${some()} }}${body({ $v: type })}`,
      () => `{{ $w := 0 }}{{ if 1 }}{{ $w = ${some()} }}{{ end }}${body({ $w: type })}`,
      grammar === RECEIVERS ? () => `{{ template ${fill(pick(BUILT_IN_CALLS), names, 1)} }}` : call,
    ];
    return mark + (depth >= 2 ? print : pick(forms))();
  }

  const text = statement({ '.': 'data', $: 'data' }, 0);
  return { text, definitions };
}

export function generateTemplates(grammar: Grammar, seed: number, count: number): Generated[] {
  return fc
    .sample(fc.gen(), { seed, numRuns: count })
    .map((draw, id) => generate(grammar, id, draw));
}
