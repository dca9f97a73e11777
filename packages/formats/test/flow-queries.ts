// Random queries and series over so few names and values that they often meet, and often just miss.
import fc from 'fast-check';

const LABELS = ['a', 'b', 'c', 'le'];
const VALUES = ['1', '2', '12'];
const METRICS = ['x', 'y', 'z_bucket'];

const pick = (words: string) => fc.constantFrom(...words.split(' '));

/** A template literal whose holes are filled at random. */
const text = (fixed: TemplateStringsArray, ...holes: fc.Arbitrary<string>[]) =>
  fc.tuple(...holes).map((filled) => String.raw(fixed, ...filled));

const label = fc.constantFrom(...LABELS);
const labelOrName = fc.oneof({ arbitrary: label, weight: 9 }, fc.constant('__name__'));
const labelsIn = (names: string[]) => fc.subarray(names).map(String);
const labels = fc.uniqueArray(labelOrName, { maxLength: 3 }).map(String);
const pattern = fc.constantFrom(
  ...['', '.*', '.+', '1|2', '1|', '1.*', '2.*', '1?2', '[12]', '(.*)', '(.+)', '(1)(.*)'],
);
const matcher = fc.oneof(
  text`${label}${pick('= = !=')}"${fc.constantFrom('', ...VALUES)}"`,
  text`${label}${pick('=~ =~ !~')}"${pattern}"`,
);
const matchers = fc.array(matcher, { maxLength: 2 }).map(String);
const selector = text`${fc.constantFrom(...METRICS)}{${matchers}}`;

const number = pick('0 1 2 -1 0.5 NaN Inf');
const comparison = pick('> < >= <= == !=');
const operator = fc.oneof(pick('+ - * /'), comparison, text`${comparison} bool`);
const matching = fc.oneof(fc.constant(''), text`${pick('on ignoring')} (${labels})`);
const grouping = fc.oneof(fc.constant(''), text`${pick('by by without')} (${labels})`);
const manyToOne = fc.oneof(
  text`on (${labelsIn(['a', 'b'])}) ${pick('group_left group_right')} (${labelsIn(['c', 'le', '__name__'])})`,
  text`ignoring (${labels}) ${pick('group_left group_right')} (${labelsIn(LABELS)})`,
);
const overTime = pick(
  'rate irate increase delta changes resets count_over_time last_over_time max_over_time present_over_time absent_over_time',
);
const replacement = fc.constantFrom('', '1', '$1', '$2', '1$1', '$$', '$x');

export const { query } = fc.letrec<{ query: string }>((tie) => {
  const inner = tie('query');
  return {
    query: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      { arbitrary: selector, weight: 4 },
      fc.oneof(text`vector(${number})`, pick('hour() minute() day_of_week()')),
      text`${overTime}(${selector}[5m]${fc.constantFrom('', ' offset 1m')})`,
      text`${overTime}((${inner})[3m:1m])`,
      { arbitrary: text`${pick('sum min max avg count group')} ${grouping} (${inner})`, weight: 4 },
      fc.oneof(
        text`${pick('topk bottomk quantile')} ${grouping} (${pick('1 2')}, ${inner})`,
        // With three labels in `by`, Prometheus 2.42 loses one after a subquery's first step.
        text`count_values ${pick('by without')} (${fc.subarray(LABELS, { maxLength: 2 }).map(String)}) ("${label}", ${inner})`,
      ),
      text`${pick('absent absent abs ceil sort timestamp - +')}(${inner})`,
      text`histogram_quantile(0.5, ${inner})`,
      text`label_replace(${inner}, "${label}", "${replacement}", "${labelOrName}", "${pattern}")`,
      text`label_join(${inner}, "${label}", "${fc.constantFrom('', '2')}", "${label}", "${label}")`,
      fc.oneof(
        text`(${inner}) ${operator} ${fc.oneof(number, text`scalar(${inner})`)}`,
        text`(${number}) ${operator} (${inner})`,
      ),
      { arbitrary: text`(${inner}) ${operator} ${matching} (${inner})`, weight: 2 },
      text`(${inner}) ${operator} ${manyToOne} (${inner})`,
      { arbitrary: text`(${inner}) ${pick('and or unless')} ${matching} (${inner})`, weight: 3 },
    ),
  };
});

const labelSet = fc.record(
  Object.fromEntries(LABELS.map((name) => [name, fc.constantFrom(...VALUES)])),
  { requiredKeys: [] },
);

/** The metrics share their label sets, so that joins find partners. No sample is negative. */
export const seriesUpTo = (now: number, size: number) =>
  fc
    .uniqueArray(labelSet, { minLength: size, maxLength: size, selector: JSON.stringify })
    .map((sets) => sets.flatMap((labels) => METRICS.map((name) => ({ name, labels }))))
    .chain((series) =>
      fc.tuple(
        ...series.map((each) =>
          fc.array(fc.nat(3), { minLength: 5, maxLength: 5 }).map((values) => ({
            ...each,
            samples: values.map((value, index) => [now - (4 - index) * 60_000, value] as const),
          })),
        ),
      ),
    );
