import { describe, expect, jest, test } from '@jest/globals';
import { sharedPolicy } from '../src/kinds/alertmanager-config/document/policy.ts';
import { documentOf, member, OWNER, tenantWith } from './document-support.ts';
import { ELSEWHERE, HERE, resourceWith } from './support.ts';

const BLANK = { config: '', templateFiles: {} };

describe('a read in the middle of a write', () => {
  test('is made again, after a restart too', async () => {
    const tenant = tenantWith('a');
    tenant.cortex.document = documentOf([member('a'), member('paused')]);
    const session = tenant.connect();
    const blanks = [BLANK, BLANK, BLANK];
    session.client.getAlertmanagerConfig = async () => blanks.pop() ?? tenant.cortex.document;
    tenant.ask(member('a', 'v2'), session);
    await tenant.update();
    expect(tenant.stored()).toEqual(['a', 'paused']);
  });

  test.each([
    ['that stays blank drops no part', BLANK, ['a', 'paused']],
    ['differs from a deletion', undefined, ['a']],
  ])('%s', async (_name, document, stored) => {
    const tenant = tenantWith('a');
    tenant.cortex.document = documentOf([member('paused')]);
    await tenant.edit('a');
    tenant.cortex.document = document;
    await tenant.edit(member('a', 'v2'));
    expect(tenant.stored()).toEqual(stored);
  });
});

describe('a document without its comments', () => {
  const stripped = (members) => {
    const { config, templateFiles } = documentOf(members);
    return { config: config.replace(/^#.*\n/gm, ''), templateFiles };
  };

  test('gets its header back, with the owners that still have a claim', async () => {
    const tenant = tenantWith('base', 'a', 'paused');
    tenant.cortex.document = stripped(['base', 'a', 'paused', 'gone'].map((name) => member(name)));
    await tenant.edit('a');
    expect(tenant.stored()).toEqual(['a', 'base', 'paused', 'unknown']);
  });

  test('is not taken by a cluster that has no claim in the tenant', async () => {
    const tenant = tenantWith('a');
    tenant.cache.set('team/a', resourceWith({ name: 'a' }));
    tenant.cortex.document = stripped([member('theirs')]);
    await tenant.edit('a');
    expect([tenant.collect('a'), tenant.cortex.writes]).toEqual(['Rejected', 0]);
  });
});

describe('two addresses with one tenant ID', () => {
  function signal() {
    let resolve: () => void;
    const promise = new Promise<void>((done) => {
      resolve = done;
    });
    return { promise, resolve };
  }

  /** While a write through one address hangs, `b` is deleted through the other. */
  async function race(stored: string[]) {
    const tenant = tenantWith('a', 'b');
    const claim = { atProvider: { ...OWNER.atProvider, claim: ELSEWHERE } };
    tenant.cache.set('team/b', { ...tenant.cache.get('team/b'), status: claim });
    tenant.cortex.document = documentOf(stored.map((name) => member(name)));
    const other = tenant.connect({ endpoint: ELSEWHERE.endpoint });
    const [started, released] = [signal(), signal()];
    tenant.cortex.fault = async (_document, session) => {
      if (session === other) return;
      started.resolve();
      await released.promise;
    };
    const first = tenant.edit(member('a', 'v2'));
    await started.promise;
    const elsewhere = documentOf([member('b')]);
    if (!stored.includes('b')) other.client.getAlertmanagerConfig = async () => elsewhere;
    tenant.ask({ ...member('b'), part: undefined, tenant: ELSEWHERE }, other);
    const second = tenant.update(ELSEWHERE);
    for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
    const meanwhile = tenant.collect('b');
    released.resolve();
    await Promise.all([first, second]);
    return { meanwhile, stored: tenant.stored() };
  }

  test.each([[['a', 'b']], [['b']]])(
    'take turns at one document, which holds %j',
    async (stored) => {
      expect(await race(stored)).toEqual({ meanwhile: 'Pending', stored: ['a'] });
    },
  );

  test('do not wait for each other in different Cortexes', async () => {
    expect((await race(['a'])).meanwhile).toBe('Changed');
  });
});

describe('the policy of a shared write', () => {
  const usual = sharedPolicy([{}]);
  const slow = {
    timeoutMs: 3_600_000,
    retry: { maxAttempts: 100, initialBackoffMs: 60_000, maxBackoffMs: 60_000 },
    rateLimit: { requestsPerSecond: 0.01 },
  };
  const hasty = { timeoutMs: 1, retry: { maxAttempts: 1, initialBackoffMs: 1, maxBackoffMs: 1 } };

  test.each([[[slow, {}]], [[{}, hasty]], [[slow, hasty]]])("is no one team's: %j", (policies) => {
    expect(sharedPolicy(policies)).toEqual(usual);
  });

  test("is the platform's, where all have that", () => {
    const platform = { ...hasty, timeoutMs: 60_000, rateLimit: { requestsPerSecond: 20 } };
    expect(sharedPolicy([platform, platform])).toEqual(platform);
  });

  test('is bounded for a team that is alone', () => {
    expect(sharedPolicy([slow])).toEqual({
      timeoutMs: 120_000,
      retry: { maxAttempts: 5, initialBackoffMs: 1000, maxBackoffMs: 30_000 },
      rateLimit: { requestsPerSecond: 5 },
    });
  });
});

describe('waiting for resources', () => {
  const idle = { isBusy: () => false, busyKeysOf: () => [] };

  test('ends after a second for a new one whose own connection is slow', () => {
    const tenant = tenantWith('a', 'slow');
    tenant.cache.set('team/slow', resourceWith({ name: 'slow' }));
    tenant.offer('a');
    tenant.offer('slow');
    const now = jest.spyOn(Date, 'now');
    const awaited = [0, 999, 1000, 60_000].map((time) => {
      now.mockReturnValue(time);
      return tenant.mailbox.findAwaited(HERE, idle);
    });
    now.mockRestore();
    expect(awaited).toEqual(['team/slow', 'team/slow', undefined, undefined]);
  });

  test('at a cold start looks at no resource of another tenant', () => {
    const names = Array.from({ length: 500 }, (_, index) => `r${index}`);
    const tenant = tenantWith(...names);
    const tenantOf = (tenantId: string) => ({ ...HERE, tenantId });
    for (const name of names) tenant.offer({ ...member(name), tenant: tenantOf(name) });
    const peek = jest.spyOn(tenant.cache, 'get');
    tenant.mailbox.findAwaited(tenantOf('r7'), { ...idle, busyKeysOf: (id) => [`team/${id}`] });
    tenant.mailbox.restorable(tenantOf('r7'));
    expect(new Set(peek.mock.calls.flat())).toEqual(new Set(['team/r7']));
  });
});
