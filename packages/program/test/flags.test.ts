import { expect, test } from '@jest/globals';
import { Command } from 'commander';
import {
  countUpTo,
  parseBoolean,
  parseCommandLine,
  toBindAddress,
  toBoolean,
  valueOption,
} from '../src/flags.ts';

test.each([
  [true, ['true', 'TRUE', 'tRuE', 't', 'T', '1']],
  [false, ['false', 'False', 'f', '0', '']],
  [undefined, ['yes', 'on', '2', 'truest', ' true', 'express:*']],
])('the boolean %s is spelt %j', (value, spellings) => {
  expect(spellings.map(parseBoolean)).toEqual(spellings.map(() => value));
});

test.each([
  [':8080', { port: 8080 }],
  ['localhost:0', { host: 'localhost', port: 0 }],
  ['[::1]:65535', { host: '::1', port: 65_535 }],
])('the address %s is %j', (text, address) => {
  expect(toBindAddress(text)).toEqual(address);
});

test.each([
  [toBindAddress, ['8080', 'host', ':', ':65536', ':http'], 'host:port'],
  [toBoolean, ['yes'], 'true or false'],
  [countUpTo(999), ['0', '1000', '01', '-1', '1.5', '1e2', ''], 'from 1 to 999'],
])('a bad value is told what to write (%#)', (parse, texts, advice) => {
  for (const text of texts) expect(() => parse(text)).toThrow(advice);
});

test.each([
  [[], { fast: false, size: 32 }],
  [['--fast', '--size', '999'], { fast: true, size: 999 }],
  [['--fast=0'], { fast: false, size: 32 }],
])('the arguments %j give %j', (args, flags) => {
  const options = [
    valueOption('--fast [true|false]', '', toBoolean, 'false'),
    valueOption('--size <count>', '', countUpTo(999), '32'),
  ];
  expect(parseCommandLine(new Command(), options, ['node', 'program', ...args])).toEqual(flags);
});
