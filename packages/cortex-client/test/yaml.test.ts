import { expect, test } from '@jest/globals';
import { ACCEPTED, connect, failureOf, group, inTurn, serve, YAML } from './support.ts';

const list = async (body: string) => connect((await serve([200, body, YAML])).url).listRuleGroups();

const rules = '      rules:\n        - record: a:b\n          expr: vector(1)\n';

test.each([
  ['<<\n', '<<'],
  ['=\n', '='],
  ['010\n', '010'],
  ['|4-\n               a\n              b\n', ' a\nb'],
  ['|-\n            \ta\n            b\n', '\ta\nb'],
  ['|+\n            a\n\n', 'a\n\n'],
  ["'it''s\u2028            b\u2029'\n", "it's\u2028b\u2029"],
  ['|\n            a\n\u2029            b\u2028             c\u2028', 'a\n\u2029b\u2028 c\u2028'],
  ['"\\L\\N\\_\\0\\U0001F600"\n', '\u2028\u0085\u00a0\0😀'],
  ['!!binary Yf8=\n', 'a\ufffd'],
])("Go's scalar %j is read as %j", async (written, expr) => {
  const head = 'ns:\n    - name: g\n      rules:\n        - alert: A\n';
  const groups = await list(`${head}          expr: ${written}          for: 1m\n`);
  expect(groups.get('ns')).toEqual([{ name: 'g', rules: [{ alert: 'A', expr, for: '1m' }] }]);
});

test('no namespace has a special meaning', async () => {
  const names = ['__proto__', '<<', '123', '<html>', '""'];
  const groups = await list(names.map((name) => `${name}:\n    - name: g\n${rules}`).join(''));
  expect([...groups.keys()]).toEqual(['__proto__', '<<', '123', '<html>', '']);
});

test.each([1, 7, 1500])(
  'a long list keeps each group in its place among %d namespaces',
  async (n) => {
    const expected = new Map();
    let body = '';
    for (let space = 0; space < n; space++) {
      const names = Array.from({ length: Math.ceil(1500 / n) }, (_, index) => `g${index}`);
      expected.set(
        `ns${space}`,
        names.map((name) => ({ ...group, name })),
      );
      body += `ns${space}:\n${names.map((name) => `    - name: ${name}\n${rules}`).join('')}`;
    }
    expect([...(await list(body))]).toEqual([...expected]);
  },
);

test('a lister projects only the groups that changed since its last list', async () => {
  const body = (...names: string[]) =>
    `ns:\n${names.map((name) => `    - name: ${name}\n${rules}`).join('')}`;
  const { url } = await serve(inTurn([200, body('a', 'b'), YAML], [200, body('a', 'c'), YAML]));
  const projected: string[] = [];
  const listNames = connect(url).createRuleGroupLister(({ name }) => {
    projected.push(name);
    return name;
  });
  expect([...(await listNames())]).toEqual([['ns', ['a', 'b']]]);
  expect([...(await listNames())]).toEqual([['ns', ['a', 'c']]]);
  expect(projected).toEqual(['a', 'b', 'c']);
});

test.each([
  ['of several lines', '? |-\n    x\n    - name: y', 'x\n- name: y'],
  ['that is long', `? ${'n'.repeat(140)}`, 'n'.repeat(140)],
])('a namespace %s does not have other groups parsed again', async (_, key, namespace) => {
  const body = (last) =>
    `ns:\n    - name: a\n${rules}${key}\n:   - name: ${last}\n${rules}    - name: d\n${rules}`;
  const bodies = [body('b'), body('c')];
  const { url } = await serve(() => [200, bodies.shift(), YAML]);
  const projected = [];
  const listNames = connect(url).createRuleGroupLister(({ name }) => {
    projected.push(name);
    return name;
  });
  await listNames();
  expect(Object.fromEntries(await listNames())).toEqual({ ns: ['a'], [namespace]: ['c', 'd'] });
  expect(projected).toEqual(['a', 'b', 'd', 'c']);
});

test('a namespace of several lines may follow a separator, and end with one', async () => {
  const first =
    'ns:\n    - name: a\n      rules:\n        - record: a\n          expr: |\n            b\u2028';
  const groups = await list(`${first}? |\n    x\n    - name: y\u2028:   - name: g\n${rules}`);
  expect([...groups.keys()]).toEqual(['ns', 'x\n- name: y\u2028']);
});

test('a line of a text that starts with a separator is no namespace', async () => {
  const rule = '        - record: a\n          expr: |-\n            b\n\u2028            c:\n';
  const groups = await list(`ns:\n    - name: a\n      rules:\n${rule}    - name: g\n${rules}`);
  expect(groups.get('ns').map(({ rules: [{ expr }] }) => expr)).toEqual([
    'b\n\u2028c:',
    'vector(1)',
  ]);
});

test('a fault at the end of a long list fails the whole list', async () => {
  const body = `ns:\n${`    - name: g\n${rules}`.repeat(1500)}    - name: "`;
  expect((await failureOf(list(body))).kind).toBe('InvalidResponse');
});

test.each([
  ['aliases', 'a: &a []\nb: *a\n'],
  ['deep nesting', `a: ${'['.repeat(100_000)}`],
  ['a second document', 'a: []\n---\nb: []\n'],
])('a list with %s is refused', async (_, body) => {
  expect((await failureOf(list(body))).kind).toBe('InvalidResponse');
});

test("characters that Go's reader refuses or changes are sent escaped", async () => {
  const { url, requests } = await serve(ACCEPTED);
  const sent = { ...group, labels: { a: '\u007f\u0085\u009f\u2028\u2029\ufeff\ufffe\uffff\t\0' } };
  await connect(url).setRuleGroup('ns', sent);
  expect(requests[0]?.body).toMatch(/^[ -~]+$/);
  expect(JSON.parse(requests[0]?.body ?? '')).toEqual(sent);
});
