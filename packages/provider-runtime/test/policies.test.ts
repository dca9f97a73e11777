import { expect, test } from '@jest/globals';
import { hasSupportedPolicies, may, mayClaim, pausedBy } from '../src/managed/policies.ts';

const ACTIONS = ['Create', 'Update', 'Delete'] as const;

const resource = (policies: string, spec = {}, annotations = {}) => ({
  metadata: { annotations },
  spec: { managementPolicies: policies.split(' ').filter(Boolean), ...spec },
});
const allowed = (controls) => ACTIONS.filter((action) => may(controls, action)).join(' ');

test.each([
  ['*', 'Create Update Delete'],
  ['Observe', ''],
  ['Observe LateInitialize', ''],
  ['Observe Create', 'Create'],
  ['Observe Update', 'Update'],
  ['Observe Delete', 'Delete'],
  ['Update Observe Create Create', 'Create Update'],
  ['Observe Create Delete', 'Create Delete'],
  ['Observe Create Update Delete', 'Create Update Delete'],
  ['Observe Create Update Delete LateInitialize', 'Create Update Delete'],
])('the policies [%s] allow [%s]', (policies, actions) => {
  expect(hasSupportedPolicies(resource(policies))).toBe(true);
  expect(allowed(resource(policies))).toBe(actions);
  expect(mayClaim(resource(policies))).toBe(actions !== '');
});

test.each(['Create', 'Create Update Delete', '* Observe', 'LateInitialize'])(
  'the policies [%s] are not supported, and allow nothing',
  (policies) => {
    expect(hasSupportedPolicies(resource(policies))).toBe(false);
    expect(allowed(resource(policies))).toBe('');
    expect(mayClaim(resource(policies))).toBe(false);
  },
);

test.each([
  [
    'the annotation crossplane.io/paused',
    resource('*', {}, { 'crossplane.io/paused': 'true' }),
    true,
  ],
  ['spec.suspend', resource('*', { suspend: true }), true],
  ['an empty spec.managementPolicies', resource(''), false],
])('%s pauses every action', (cause, paused, claimsOnceResumed) => {
  expect(pausedBy(paused)).toBe(cause);
  expect(allowed(paused)).toBe('');
  expect(mayClaim(paused)).toBe(claimsOnceResumed);
});

test.each(['false', 'True', ''])('the annotation pauses nothing when it is %j', (value) => {
  const running = resource('*', { suspend: false }, { 'crossplane.io/paused': value });
  expect(pausedBy(running)).toBeUndefined();
});
