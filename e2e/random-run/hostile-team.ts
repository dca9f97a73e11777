import { expect } from '@jest/globals';
import { conditionOf, expectTruthfulReady, type Team } from '../support/team.ts';
import type { World } from '../support/world.ts';
import { ATTACKS, HARMLESS } from './attacks.ts';

/** A namespace that shares a tenant with others, and does what it can to hurt them. */
export class HostileTeam {
  readonly team: Team;
  readonly #world: World;
  readonly #connect: (name: string, settings?: object) => Promise<unknown>;
  /** By attack, the resource that carries it, and whether its present spec is the harmless one. */
  readonly #resources = new Map();

  constructor(world: World, team: Team, connect) {
    this.#world = world;
    this.team = team;
    this.#connect = connect;
  }

  async attack(name: string, step: number) {
    const { content, connection } = ATTACKS[name];
    if (connection) await this.#connect(name, connection(step));
    await this.#apply(name, step, content(`m${step}`), { isHarmless: false }).catch((error) => {
      // Beside a long status, a spec that fills etcd does not fit. The resource then stays as it was.
      if (!this.#resources.has(name) || !/request is too large/.test(error.message)) throw error;
    });
  }

  async behave(name: string, step: number) {
    const { kind, connection } = ATTACKS[name];
    if (connection) await this.#connect(name);
    await this.#apply(name, step, HARMLESS[kind](`m${step}`), { isHarmless: true });
  }

  async withdraw(name: string) {
    if (this.#resources.has(name))
      await this.#world.kube.delete(this.#resources.get(name).resource);
    this.#resources.delete(name);
  }

  /** A team that throttles itself may wait for ever for its own status, and its own deletes. */
  async stopStalling() {
    for (const [name, { connection }] of Object.entries(ATTACKS))
      if (connection) await this.#connect(name);
  }

  async leave() {
    for (const name of [...this.#resources.keys()]) await this.withdraw(name);
  }

  async expectInvariants() {
    for (const resource of await this.#dependants()) {
      expectTruthfulReady(resource);
      const { name } = resource.metadata;
      if (!ATTACKS[name.replace(/-\d+$/, '')].trespasses) continue;
      const isReady = conditionOf(resource, 'Ready')?.status === 'True';
      const claim = resource.status?.atProvider?.claim;
      expect({ name, isReady, claim }).toEqual({ name, isReady: false, claim: undefined });
    }
  }

  /** Each resource has a verdict on its present spec, and those that were deleted have gone. */
  async expectAnswered() {
    const resources = await this.#dependants();
    expect(resources.map(({ metadata }) => metadata.name).sort()).toEqual(
      [...this.#resources.values()].map(({ resource }) => resource.metadata.name).sort(),
    );
    for (const [attack, { resource, isHarmless }] of this.#resources) {
      const { name, generation } = resource.metadata;
      const { trespasses, fails } = ATTACKS[attack];
      const current = resources.find(({ metadata }) => metadata.name === name);
      const harmlessStatus = trespasses ? 'False' : 'True';
      const hostileStatus = trespasses || fails ? 'False' : expect.stringMatching(/True|False/);
      expect({ name, ...conditionOf(current, 'Synced') }).toMatchObject({
        name,
        observedGeneration: generation,
        status: isHarmless ? harmlessStatus : hostileStatus,
      });
    }
  }

  async #apply(attack: string, step: number, content: object, { isHarmless }) {
    const { kind, annotations, connection, target = ownTarget(kind, attack) } = ATTACKS[attack];
    const name = this.#resources.get(attack)?.resource.metadata.name ?? `${attack}-${step}`;
    const forProvider = {
      tenantConfigRef: { name: connection ? attack : 'tenant' },
      ...(kind === 'RuleGroup' && { namespace: 'ns' }),
      ...target,
      ...content,
    };
    const resource = await this.team.apply(kind, name, { forProvider }, { annotations });
    this.#resources.set(attack, { resource, isHarmless });
  }

  async #dependants() {
    return (await this.team.resources()).filter(({ kind }) => kind !== 'TenantConfig');
  }
}

function ownTarget(kind: string, attack: string) {
  const name = `hostile-${attack}`;
  return kind === 'RuleGroup' ? { groupName: name } : { scope: { team: name } };
}
