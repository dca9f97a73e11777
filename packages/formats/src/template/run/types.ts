/** The Go types that a template of Prometheus or Alertmanager can meet. */
export type Type =
  | 'nil'
  | 'bool'
  | 'int'
  | 'float'
  | 'complex'
  | 'text'
  | 'safeText'
  | 'texts'
  | 'list'
  | 'map'
  | 'time'
  | 'timePointer'
  | 'duration'
  | 'durationPointer'
  | 'calendarUnit'
  | 'zone'
  | 'ruleData'
  | 'labels'
  | 'sampleValue'
  | 'samples'
  | 'sample'
  | 'notification'
  | 'notificationWithReason'
  | 'alerts'
  | 'someAlerts'
  | 'alert'
  | 'labelSet'
  | 'pairs'
  | 'pair';

/** `number` is what `humanize` takes: a number, or a text that spells one. */
export type Parameter = Type | 'any' | 'number';

export interface Signature {
  readonly takes: readonly Parameter[];
  /** Of any further arguments. */
  readonly rest?: Parameter;
  /** Absent where the type is unknown. */
  readonly gives?: Type;
}

export interface TypeInfo {
  /** As a finding speaks of it. */
  readonly name: string;
  /** Go's own functions, and `range`, go by this. */
  readonly kind:
    | 'nil'
    | 'bool'
    | 'int'
    | 'float'
    | 'complex'
    | 'string'
    | 'slice'
    | 'map'
    | 'struct'
    | 'pointer';
  /** Of a slice's or a map's items. */
  readonly item?: Type;
  readonly pointsTo?: Type;
  readonly fields?: ReadonlyMap<string, Type>;
  readonly methods?: ReadonlyMap<string, Signature>;
  /** Fields and methods that exist, of which nothing more is known. */
  readonly others?: ReadonlySet<string>;
}

/** Reads `{ 'A B': x }` as `{ A: x, B: x }`. */
export function byName<Entry>(groups: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(
    Object.entries(groups).flatMap(([names, entry]) =>
      names.split(' ').map((name) => [name, entry] as const),
    ),
  );
}

const TIME: Omit<TypeInfo, 'kind'> = {
  name: 'a time',
  methods: byName<Signature>({
    'Add Round Truncate': { takes: ['duration'], gives: 'time' },
    AddDate: { takes: ['int', 'int', 'int'], gives: 'time' },
    'After Before Equal': { takes: ['time'], gives: 'bool' },
    Compare: { takes: ['time'], gives: 'int' },
    Sub: { takes: ['time'], gives: 'duration' },
    'Year YearDay Day Hour Minute Second Nanosecond': { takes: [], gives: 'int' },
    'Unix UnixMilli UnixMicro UnixNano': { takes: [], gives: 'int' },
    'Month Weekday': { takes: [], gives: 'calendarUnit' },
    Format: { takes: ['text'], gives: 'text' },
    'String GoString': { takes: [], gives: 'text' },
    'IsDST IsZero': { takes: [], gives: 'bool' },
    'Local UTC': { takes: [], gives: 'time' },
    In: { takes: ['zone'], gives: 'time' },
    Location: { takes: [], gives: 'zone' },
  }),
  // Date, Clock, Zone and their like have several results, so no template can call them.
  others: new Set(
    'AppendBinary AppendFormat AppendText GobDecode GobEncode MarshalBinary MarshalJSON MarshalText UnmarshalBinary UnmarshalJSON UnmarshalText'.split(
      ' ',
    ),
  ),
};

const DURATION_METHODS = byName<Signature>({
  'Hours Minutes Seconds': { takes: [], gives: 'float' },
  'Milliseconds Microseconds Nanoseconds': { takes: [], gives: 'int' },
  'Round Truncate': { takes: ['duration'], gives: 'duration' },
  Abs: { takes: [], gives: 'duration' },
  String: { takes: [], gives: 'text' },
});

/** A sample's value is a float, or a native histogram with these. */
const HISTOGRAM_MEMBERS = `
  Count Sum Schema ZeroCount ZeroThreshold CounterResetHint CustomValues PositiveSpans NegativeSpans
  PositiveBuckets NegativeBuckets Add AllBucketIterator AllReverseBucketIterator Compact Copy CopyTo
  CopyToSchema DetectReset Div Equals Mul NegativeBucketIterator NegativeReverseBucketIterator
  PositiveBucketIterator PositiveReverseBucketIterator ReduceResolution Size String Sub
  TestExpression UsesCustomBuckets Validate ZeroBucket`;

const NOTIFICATION_FIELDS = {
  'Receiver Status': 'text',
  Alerts: 'alerts',
  'GroupLabels CommonLabels CommonAnnotations': 'labelSet',
  ExternalURL: 'text',
} as const;

const PAIR_METHODS = {
  'Names Values': { takes: [], gives: 'texts' },
  String: { takes: [], gives: 'text' },
} as const;

const PRINTS = byName<Signature>({ String: { takes: [], gives: 'text' } });

export const TYPES: Readonly<Record<Type, TypeInfo>> = {
  nil: { name: 'nothing', kind: 'nil' },
  bool: { name: 'a boolean', kind: 'bool' },
  int: { name: 'an integer', kind: 'int' },
  float: { name: 'a float', kind: 'float' },
  complex: { name: 'a complex number', kind: 'complex' },
  text: { name: 'a text', kind: 'string' },
  safeText: { name: 'a text that is marked as safe', kind: 'string' },
  texts: { name: 'a list of texts', kind: 'slice', item: 'text' },
  list: { name: 'a list', kind: 'slice' },
  map: { name: 'a map', kind: 'map' },
  time: { ...TIME, kind: 'struct' },
  timePointer: { ...TIME, kind: 'pointer', pointsTo: 'time' },
  duration: { name: 'a duration', kind: 'int', methods: DURATION_METHODS },
  durationPointer: {
    name: 'the result of toDuration',
    kind: 'pointer',
    pointsTo: 'duration',
    methods: DURATION_METHODS,
  },
  calendarUnit: { name: 'a month or weekday', kind: 'int', methods: PRINTS },
  zone: { name: 'a time zone', kind: 'pointer', methods: PRINTS },

  ruleData: {
    name: "the alert's data",
    kind: 'struct',
    fields: byName({
      'Labels ExternalLabels': 'labels',
      ExternalURL: 'text',
      Value: 'sampleValue',
    }),
  },
  labels: { name: 'a label set', kind: 'map', item: 'text' },
  sampleValue: {
    name: 'a float',
    kind: 'float',
    others: new Set(HISTOGRAM_MEMBERS.trim().split(/\s+/)),
  },
  samples: { name: "a query's result", kind: 'slice', item: 'sample' },
  sample: {
    name: 'a sample',
    kind: 'pointer',
    fields: byName({ Labels: 'labels', Value: 'sampleValue' }),
  },

  notification: {
    name: "the notification's data",
    kind: 'struct',
    fields: byName(NOTIFICATION_FIELDS),
  },
  notificationWithReason: {
    name: "the notification's data",
    kind: 'struct',
    fields: byName({ ...NOTIFICATION_FIELDS, NotificationReason: 'text' }),
  },
  alerts: {
    name: 'the list of alerts',
    kind: 'slice',
    item: 'alert',
    methods: byName<Signature>({ 'Firing Resolved': { takes: [], gives: 'someAlerts' } }),
  },
  someAlerts: { name: 'a list of firing or resolved alerts', kind: 'slice', item: 'alert' },
  alert: {
    name: 'an alert',
    kind: 'struct',
    fields: byName({
      Status: 'text',
      'Labels Annotations': 'labelSet',
      'StartsAt EndsAt': 'time',
      'GeneratorURL Fingerprint': 'text',
    }),
  },
  labelSet: {
    name: 'a label set',
    kind: 'map',
    item: 'text',
    methods: byName<Signature>({
      ...PAIR_METHODS,
      SortedPairs: { takes: [], gives: 'pairs' },
      Remove: { takes: ['texts'], gives: 'labelSet' },
    }),
  },
  pairs: {
    name: 'a list of pairs',
    kind: 'slice',
    item: 'pair',
    methods: byName<Signature>(PAIR_METHODS),
  },
  pair: { name: 'a pair', kind: 'struct', fields: byName({ 'Name Value': 'text' }) },
};
