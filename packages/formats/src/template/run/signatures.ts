import { byName, type Signature } from './types.ts';

// Which release has a function is in ../functions.ts. These are the same in all that have it.

const GO: Record<string, Signature> = {
  'and or call index slice': { takes: ['any'], rest: 'any' },
  not: { takes: ['any'], gives: 'bool' },
  len: { takes: ['any'], gives: 'int' },
  eq: { takes: ['any', 'any'], rest: 'any', gives: 'bool' },
  'ne lt le gt ge': { takes: ['any', 'any'], gives: 'bool' },
  'html js urlquery print println': { takes: [], rest: 'any', gives: 'text' },
  printf: { takes: ['text'], rest: 'any', gives: 'text' },
};

const SHARED: Record<string, Signature> = {
  ...GO,
  'title toLower toUpper': { takes: ['text'], gives: 'text' },
  match: { takes: ['text', 'text'], gives: 'bool' },
  reReplaceAll: { takes: ['text', 'text', 'text'], gives: 'text' },
  safeHtml: { takes: ['text'], gives: 'safeText' },
  humanizeDuration: { takes: ['number'], gives: 'text' },
};

export const RULE_SIGNATURES = byName<Signature>({
  ...SHARED,
  query: { takes: ['text'], gives: 'samples' },
  first: { takes: ['samples'], gives: 'sample' },
  label: { takes: ['text', 'sample'], gives: 'text' },
  value: { takes: ['sample'], gives: 'sampleValue' },
  strvalue: { takes: ['sample'], gives: 'text' },
  sortByLabel: { takes: ['text', 'samples'], gives: 'samples' },
  args: { takes: [], rest: 'any', gives: 'map' },
  'graphLink tableLink stripDomain stripPort urlQueryEscape': { takes: ['text'], gives: 'text' },
  'humanize humanize1024 humanizePercentage humanizeTimestamp': {
    takes: ['number'],
    gives: 'text',
  },
  toTime: { takes: ['number'], gives: 'timePointer' },
  toDuration: { takes: ['number'], gives: 'durationPointer' },
  parseDuration: { takes: ['text'], gives: 'float' },
  now: { takes: [], gives: 'float' },
  'externalURL pathPrefix': { takes: [], gives: 'text' },
});

export const ALERTMANAGER_SIGNATURES = byName<Signature>({
  ...SHARED,
  'trimSpace urlUnescape': { takes: ['text'], gives: 'text' },
  safeUrl: { takes: ['text'], gives: 'safeText' },
  join: { takes: ['text', 'texts'], gives: 'text' },
  stringSlice: { takes: [], rest: 'text', gives: 'texts' },
  date: { takes: ['text', 'time'], gives: 'text' },
  tz: { takes: ['text', 'time'], gives: 'time' },
  since: { takes: ['time'], gives: 'duration' },
  now: { takes: [], gives: 'time' },
  toJson: { takes: ['any'], gives: 'text' },
  list: { takes: [], rest: 'any', gives: 'list' },
  append: { takes: ['list'], rest: 'any', gives: 'list' },
  dict: { takes: [], rest: 'any', gives: 'map' },
});
