import { describe, expect, test } from '@jest/globals';
import {
  checkAlertmanagerConfig,
  checkPromql,
  checkRuleGroup,
  isError,
  parseCortexVersion,
} from '../../src/index.ts';
import { INPUTS, type Input } from './inputs.ts';
import { KNOWN_DISAGREEMENTS } from './known-disagreements.ts';
import { readVerdicts, recordedVersions } from './recorded.ts';

type Severity = 'error' | 'warning' | 'none';

const verdicts = new Map(recordedVersions().map((version) => [version, readVerdicts(version)]));
const accepts = (version: string, { hash }: Input) =>
  verdicts.get(version).get(hash) === 'accepted';

function findingsFor({ content }: Input, options) {
  if ('expr' in content) return checkPromql(content.expr, options);
  if ('group' in content) return checkRuleGroup(content.group, options);
  // Cortex was given the config as it is written, without the provider's additions to `templates`.
  return checkAlertmanagerConfig(content, { ...options, listsTemplateFiles: false });
}

function worstSeverity(input: Input, version?: string): Severity {
  const findings = findingsFor(input, { cortexMinor: version && parseCortexVersion(version) });
  if (findings.some(isError)) return 'error';
  return findings.length > 0 ? 'warning' : 'none';
}

const whenAccepted = ({ mark }: Input): Severity[] =>
  mark === 'fails-to-evaluate' ? ['warning'] : ['none', 'warning'];

/** Without a version, only what no Cortex accepts is an error, and what some refuse is a warning. */
function rightForAnyVersion(input: Input): Severity[] {
  const accepting = [...verdicts.keys()].filter((version) => accepts(version, input));
  if (accepting.length === verdicts.size) return whenAccepted(input);
  const mayBeAccepted =
    accepting.length > 0 || ['needs-flag', 'other-release'].includes(input.mark);
  return mayBeAccepted ? ['warning'] : ['error'];
}

function rightForVersion(input: Input, version: string): Severity[] {
  if (accepts(version, input)) return whenAccepted(input);
  // An older release may lack the flag.
  return input.mark === 'needs-flag' ? ['warning', 'error'] : ['error'];
}

function expectOnlyKnownDisagreements(check: string, isRight: (input: Input) => boolean) {
  const known = Object.keys(KNOWN_DISAGREEMENTS).filter((name) =>
    KNOWN_DISAGREEMENTS[name].includes(check),
  );
  const wrong = INPUTS.filter((input) => !isRight(input)).map(({ name }) => name);
  expect(wrong.sort()).toEqual(known.sort());
}

test('without a version, the checkers agree with all recorded versions together', () => {
  expect(verdicts.size).toBeGreaterThan(1);
  expectOnlyKnownDisagreements('any', (input) =>
    rightForAnyVersion(input).includes(worstSeverity(input)),
  );
});

describe.each([...verdicts.keys()])('Cortex %s', (version) => {
  test('has a verdict on every input; if not, run `npm run record-verdicts` with it', () => {
    const unrecorded = INPUTS.filter(({ hash }) => !verdicts.get(version).has(hash));
    expect(unrecorded.map(({ name }) => name)).toEqual([]);
  });

  test('refuses just what the checkers call an error for that version', () => {
    expectOnlyKnownDisagreements(version, (input) =>
      rightForVersion(input, version).includes(worstSeverity(input, version)),
    );
  });
});
