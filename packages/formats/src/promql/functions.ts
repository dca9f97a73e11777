import type { Availability } from '../cortex-version.ts';
import type { ValueType } from './ast.ts';

export interface Signature {
  /** The last one repeats where `most` allows more arguments. */
  readonly parameters: readonly ValueType[];
  readonly least: number;
  readonly most: number;
  readonly result: ValueType;
  readonly availability?: Availability;
  /** How it harms the tenant where it is accepted. Follows the function's name in a message. */
  readonly hazard?: string;
}

const SCALAR = 'scalar';
const STRING = 'string';
const INSTANT = 'instant vector';
const RANGE = 'range vector';
const ANY_NUMBER = Number.POSITIVE_INFINITY;

/** Releases before 1.19 know some of these functions, but have no way to turn them on. */
function experimental(since: number): Partial<Signature> {
  return { availability: { since, flag: '-querier.enable-promql-experimental-functions' } };
}

/** The ruler's API knows these functions, but its rule loader does not, whatever the flags. */
const THANOS_ENGINE: Partial<Signature> = {
  availability: { since: 21 },
  hazard:
    "makes Cortex 1.21 store the rule and then stop loading all of the tenant's rules, so the provider will not send it; use rate, increase or delta",
};

function define(
  names: string,
  parameters: readonly ValueType[],
  details: Partial<Signature> = {},
): [string, Signature][] {
  const { length } = parameters;
  const signature: Signature = {
    parameters,
    least: length,
    most: length,
    result: INSTANT,
    ...details,
  };
  return names.split(' ').map((name) => [name, signature]);
}

export const FUNCTIONS: ReadonlyMap<string, Signature> = new Map([
  ...define('rate irate increase delta idelta deriv changes resets', [RANGE]),
  ...define('avg_over_time min_over_time max_over_time sum_over_time count_over_time', [RANGE]),
  ...define('stddev_over_time stdvar_over_time last_over_time', [RANGE]),
  ...define('absent_over_time present_over_time', [RANGE]),
  ...define('quantile_over_time', [SCALAR, RANGE]),
  ...define('predict_linear', [RANGE, SCALAR]),
  // Prometheus 3 renamed it, and Cortex keeps the old name.
  ...define('holt_winters', [RANGE, SCALAR, SCALAR]),

  ...define('abs absent ceil floor exp ln log2 log10 sgn sqrt sort sort_desc timestamp', [INSTANT]),
  ...define('sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh deg rad', [INSTANT]),
  ...define('round', [INSTANT, SCALAR], { least: 1 }),
  ...define('clamp', [INSTANT, SCALAR, SCALAR]),
  ...define('clamp_min clamp_max', [INSTANT, SCALAR]),

  ...define('histogram_avg histogram_count histogram_sum', [INSTANT]),
  ...define('histogram_stddev histogram_stdvar', [INSTANT]),
  ...define('histogram_quantile', [SCALAR, INSTANT]),
  ...define('histogram_fraction', [SCALAR, SCALAR, INSTANT]),

  ...define('minute hour month year', [INSTANT], { least: 0 }),
  ...define('day_of_week day_of_month day_of_year days_in_month', [INSTANT], { least: 0 }),
  ...define('time pi', [], { result: SCALAR }),
  ...define('scalar', [INSTANT], { result: SCALAR }),
  ...define('vector', [SCALAR]),
  ...define('label_replace', [INSTANT, STRING, STRING, STRING, STRING]),
  ...define('label_join', [INSTANT, STRING, STRING], { most: ANY_NUMBER }),

  ...define('mad_over_time', [RANGE], experimental(19)),
  ...define('info', [INSTANT, INSTANT], { least: 1, ...experimental(19) }),
  ...define('sort_by_label sort_by_label_desc', [INSTANT, STRING], {
    least: 1,
    most: ANY_NUMBER,
    ...experimental(19),
  }),
  ...define('double_exponential_smoothing', [RANGE, SCALAR, SCALAR], experimental(20)),
  ...define(
    'ts_of_min_over_time ts_of_max_over_time ts_of_last_over_time',
    [RANGE],
    experimental(20),
  ),
  ...define('first_over_time ts_of_first_over_time', [RANGE], experimental(21)),
  ...define('xrate xincrease xdelta', [RANGE], THANOS_ENGINE),
]);

export const AGGREGATORS: ReadonlyMap<string, Signature> = new Map([
  ...define('sum avg min max count group stddev stdvar', [INSTANT]),
  ...define('topk bottomk quantile', [SCALAR, INSTANT]),
  ...define('count_values', [STRING, INSTANT]),
  ...define('limitk limit_ratio', [SCALAR, INSTANT], experimental(19)),
]);
