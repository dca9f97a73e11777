import { describe, expect, test } from '@jest/globals';
import {
  canIsolateReceivers,
  canonicalContent,
  changedReceivers,
  checkAlertmanagerConfig,
  delivers,
  isSafeToKeep,
  keepReceivers,
  mergeDocument,
  receiversUsing,
  renderPart,
  routerOf,
  splitDocument,
} from '../src/index.ts';

const scope = { team: 'a' };

describe('baseReceiver', () => {
  const source = {
    scope,
    baseReceiver: 'base',
    alertmanagerConfig: `
route:
  receiver: own
  routes: [{matchers: [severity=critical]}, {routes: [{<<: {receiver: base}}]}]
receivers: [{name: own}, {name: base}, {name: hook, webhook_configs: [{url: 'http://127.0.0.1:1'}]}]`,
  };
  const fragment = renderPart('a/routing', source, new Map());
  const base = (name: string) =>
    renderPart(
      'platform/base',
      { alertmanagerConfig: `route: {receiver: ${name}}\nreceivers: [{name: ${name}}]` },
      new Map(),
    );
  const merge = (...parts) => mergeDocument({ cluster: 'default', parts });
  const receiversFor = ({ config }, severity: string) =>
    routerOf(config)(new Map(Object.entries({ ...scope, severity }))).certain;

  test("delivers to the base's root receiver, and without a base discards", () => {
    expect(receiversFor(merge(base('desk'), fragment), 'page')).toEqual(['desk']);
    expect(receiversFor(merge(base('desk'), fragment), 'critical')).toEqual([
      expect.stringMatching(/\.own$/),
    ]);
    expect(receiversFor(merge(fragment), 'page')).toEqual(['discard']);
  });

  test('follows a change of the base even where the fragment is only copied', () => {
    const stored = splitDocument(merge(base('desk'), fragment));
    const copied = stored.parts.find((part) => part.scope);
    expect([stored.intact, canonicalContent(copied)]).toEqual([true, canonicalContent(fragment)]);
    const renamed = merge(base('night-desk'), copied);
    expect(receiversFor(renamed, 'page')).toEqual(['night-desk']);
    expect(checkAlertmanagerConfig({ alertmanagerConfig: renamed.config })).toEqual([]);
  });

  test('a route that was pointed elsewhere by hand is drift', () => {
    const document = merge(base('desk'), fragment);
    const config = document.config.replace(/receiver: "desk"/, 'receiver: "other"');
    expect(splitDocument({ ...document, config }).intact).toBe(false);
  });

  test.each([
    ['base', []],
    ['bsae', ['undefined-receiver']],
    ['own', ['invalid-root-route']],
    ['hook', ['invalid-combination']],
  ])('with the name %s, the findings are %j', (baseReceiver, codes) => {
    expect(checkAlertmanagerConfig({ ...source, baseReceiver }).map(({ code }) => code)).toEqual(
      codes,
    );
  });
});

describe('isolating receivers', () => {
  const alertmanagerConfig = `
route: {receiver: pager, group_by: [$(LABEL)]}
receivers:
  - {name: pager, pagerduty_configs: [{routing_key: $(KEY), client: $(LABEL)}]}
  - {name: $$(odd), webhook_configs: &hooks [{url: $(URL)}]}
  - {name: chat, webhook_configs: *hooks}
  - {name: $(NAME), webhook_configs: [{url: $(NAMED)}]}`;
  const version = (values: object) =>
    renderPart('a/routing', { scope, alertmanagerConfig }, new Map(Object.entries(values)));

  test.each([
    ['KEY', ['pager']],
    ['URL', ['$(odd)', 'chat']],
    ['LABEL', undefined],
    ['UNUSED', []],
  ])('only %s is needed by %j', (variable, expected) => {
    expect(receiversUsing({ alertmanagerConfig })(variable)).toEqual(expected);
  });

  test('no receiver is isolated while a name holds a variable', () => {
    const withoutIt = alertmanagerConfig.replace('$(NAME)', 'plain');
    expect(
      [alertmanagerConfig, withoutIt].map((each) =>
        canIsolateReceivers({ alertmanagerConfig: each }),
      ),
    ).toEqual([false, true]);
  });

  test.each([
    ['an edit', { a: 'old' }, 'old', true],
    ['an addition', { a: 'old', b: 'old' }, 'old', true],
    ['a rename', { b: 'old' }, 'old', false],
    ['a renamed template', { a: 'new' }, 'new', false],
  ])('after %s, keeping the receivers loses nothing', (_name, receivers, defined, expected) => {
    const partWith = (calls: object, template: string) => {
      const list = Object.entries(calls).map(([name, called]) => ({
        name,
        slack_configs: [{ text: `{{ template "${called}" . }}` }],
      }));
      const source = {
        scope,
        alertmanagerConfig: JSON.stringify({ receivers: list }),
        templateFiles: { t: `{{ define "${template}" }}{{ end }}` },
      };
      return renderPart('a/routing', source, new Map());
    };
    expect(
      isSafeToKeep(
        partWith(receivers, defined),
        Object.keys(receivers),
        partWith({ a: 'old' }, 'old'),
      ),
    ).toBe(expected);
  });

  test('a kept receiver is the stored one, or sends nothing', () => {
    const [stored, wanted] = [version({ KEY: '1', URL: 'old' }), version({ KEY: '2', URL: 'new' })];
    expect(changedReceivers(wanted, stored)).toEqual(['pager', '$(odd)', 'chat']);
    expect(canonicalContent(keepReceivers(wanted, ['$(odd)', 'chat'], stored))).toBe(
      canonicalContent(version({ KEY: '2', URL: 'old' })),
    );
    const leftOut = keepReceivers(wanted, ['chat']);
    expect(['pager', 'chat'].map((name) => delivers(leftOut, name))).toEqual([true, false]);
  });
});
