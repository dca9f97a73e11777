import type { Availability } from '../cortex-version.ts';

export interface Feature extends Availability {
  readonly name: string;
  /** The release before `since` has it too, behind this flag. */
  readonly earlierWithFlag?: Availability['flag'];
}

/** Syntax that only some releases accept. Functions are in functions.ts. */
export const FEATURES = {
  durationAsNumber: {
    name: 'a duration in place of a number',
    since: 18,
    advice: 'write the seconds',
  },
  numberAsDuration: { name: 'a duration without a unit', since: 18, advice: 'add one, as in 30s' },
  digitSeparator: { name: 'an underscore in a number', since: 18, advice: 'leave it out' },
  hexadecimalExponent: {
    name: 'a hexadecimal number whose second digit is e',
    until: 17,
    advice: 'write it in decimal',
  },
  zeroWithUnit: { name: 'a duration of zero', since: 20, advice: 'leave it out' },
  zeroRange: { name: 'a range or step of 0', since: 18, until: 19, advice: 'use a longer one' },
  endlessDuration: {
    name: 'a duration of over 292 years',
    since: 18,
    until: 19,
    advice: 'use a shorter one',
  },
  signedDuration: { name: 'this sign on a duration', since: 20, advice: 'leave it out' },
  durationFunction: {
    name: 'step(), min() or max() as a duration',
    since: 20,
    advice: 'write a fixed duration',
  },
  letterAsColon: {
    name: 'a stray letter in a range',
    until: 19,
    advice: 'remove it, or the space before it',
  },
  quotedGroupingLabel: {
    name: 'a quoted name in a list of labels',
    since: 19,
    advice: 'drop the quotes',
  },
  utf8GroupingLabel: {
    name: 'a label name with characters other than letters, digits and underscores in a list of labels',
    since: 21,
    earlierWithFlag: '-name-validation-scheme=utf8',
  },
} as const satisfies Record<string, Feature>;
