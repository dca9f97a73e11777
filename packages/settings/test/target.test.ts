import { CortexError } from '@crossplane-cortex/cortex-client';
import { expect, test } from '@jest/globals';
import { groupKey, isSameTenant, mayBeOneBadGroup, partKey, tenantAt } from '../src/index.ts';
import { ENDPOINT, plan } from './support.ts';

const EU = `${ENDPOINT}/eu`;

test.each([
  ['another spelling', {}, { endpoint: 'https://CORTEX.example:443//eu/' }, true, true],
  [
    'the usual paths',
    {},
    { paths: { rules: '/api/v1/rules/', alertmanager: '/api/v1/alerts' } },
    true,
    true,
  ],
  [
    'the prefix in a path',
    {},
    { endpoint: ENDPOINT, paths: { rules: '/eu/api/v1/rules' } },
    true,
    false,
  ],
  ['other credentials', { authMethod: 'none' }, {}, true, true],
  ['another tenant ID', { tenantId: 'two' }, {}, false, false],
  ['another ruler', {}, { paths: { rules: '/other' } }, false, true],
  ['another Alertmanager', {}, { alertmanagerEndpoint: ENDPOINT }, true, false],
  [
    'the same Alertmanager alone',
    {},
    { endpoint: ENDPOINT, alertmanagerEndpoint: EU },
    false,
    true,
  ],
])(
  'whether a connection with %s reaches the same tenant',
  (_, own, central, ruler, alertmanager) => {
    const [first, second] = [plan({}, { endpoint: EU }), plan(own, { endpoint: EU, ...central })];
    const isSameAt = (api) => isSameTenant(tenantAt(api, first), tenantAt(api, second));
    expect([isSameAt('ruler'), isSameAt('alertmanager')]).toEqual([ruler, alertmanager]);
  },
);

test.each(['/', ' ', '","', ''])('the text %j in a name does not make two groups one', (text) => {
  expect(groupKey({ namespace: `a${text}b`, groupName: 'c' })).not.toBe(
    groupKey({ namespace: 'a', groupName: `b${text}c` }),
  );
});

test.each([
  [{ a: '1', b: '2' }, { b: '2', a: '1' }, true],
  [undefined, {}, true],
  [undefined, { a: '' }, false],
  [{ a: '1' }, { a: '1', b: '2' }, false],
  [{ a: '1",b="2' }, { a: '1', b: '2' }, false],
])('whether the scopes %j and %j are one part: %s', (left, right, isSame) => {
  expect(partKey({ scope: left }) === partKey({ scope: right })).toBe(isSame);
});

test.each([
  ['ServerError', 400, true],
  ['InvalidResponse', 200, true],
  ['ServerError', 503, false],
  ['Unauthorized', 401, false],
  ['Unreachable', undefined, false],
] as const)(
  'whether a list that fails with %s (%s) may hold one bad group: %s',
  (kind, status, may) => {
    expect(
      mayBeOneBadGroup(new CortexError('', { kind, status, operation: 'listRuleGroups' })),
    ).toBe(may);
  },
);
