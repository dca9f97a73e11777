import type { Call } from './answers.ts';
import * as calls from './calls.ts';
import { parseEndpoint, parsePath } from './endpoint.ts';
import { CortexError } from './errors.ts';
import { type CortexClientOptions, parseSettings, type Settings } from './options.ts';
import { Requester } from './requester.ts';
import { RuleListReader } from './rule-list.ts';
import type {
  AlertmanagerDocument,
  BuildInfo,
  CallOptions,
  Operation,
  RuleGroup,
  RuleGroupHealth,
  RuleGroupLister,
} from './types.ts';

type Apis = Record<keyof Settings['paths'], URL>;

/** One tenant's rules and Alertmanager config. Options are fixed: new credentials, new client. */
export class CortexClient {
  readonly #apis: Apis;
  readonly #requester: Requester;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;
  #singleReadsUnsupported = false;

  constructor(options: CortexClientOptions) {
    const settings = parseSettings(options);
    this.#apis = locateApis(settings);
    this.#requester = new Requester(Object.values(this.#apis), settings, options);
  }

  /** The tenant's groups, by namespace. */
  async listRuleGroups(options?: CallOptions): Promise<Map<string, RuleGroup[]>> {
    return this.#perform(calls.listRuleGroups(this.#apis.rules, wholeGroups()), options);
  }

  /**
   * Makes a `listRuleGroups` for polling, which keeps only what `project` makes of each group. A
   * group whose text is the same as in the previous list is not parsed or projected again.
   */
  createRuleGroupLister<Item>(project: (group: RuleGroup) => Item): RuleGroupLister<Item> {
    const call = calls.listRuleGroups(this.#apis.rules, new RuleListReader(project));
    return (options) => this.#perform(call, options);
  }

  async getRuleGroup(
    namespace: string,
    name: string,
    options?: CallOptions,
  ): Promise<RuleGroup | undefined> {
    const call = calls.getRuleGroup(this.#apis.rules, namespace, name);
    return this.#track(call.operation, async () => {
      try {
        if (!this.#singleReadsUnsupported) {
          return await this.#requester.perform(call, options?.signal);
        }
      } catch (error) {
        if (!(error instanceof CortexError && error.kind === 'ReadOnlyBackend')) throw error;
        this.#singleReadsUnsupported = true;
      }
      // Not the namespace's list: the local store fails that one when the namespace is absent.
      const list = await this.#requester.perform(
        calls.listRuleGroups(call.api, wholeGroups()),
        options?.signal,
      );
      return list.get(namespace)?.find((group) => group.name === name);
    });
  }

  /** Creates the group, or replaces the one of the same name. */
  async setRuleGroup(namespace: string, group: RuleGroup, options?: CallOptions): Promise<void> {
    return this.#perform(calls.setRuleGroup(this.#apis.rules, namespace, group), options);
  }

  async deleteRuleGroup(namespace: string, name: string, options?: CallOptions): Promise<void> {
    return this.#perform(calls.deleteRuleGroup(this.#apis.rules, namespace, name), options);
  }

  /** The groups that the ruler has loaded, which lag the stored ones by its poll interval. */
  async getRuleHealth(options?: CallOptions): Promise<RuleGroupHealth[]> {
    return this.mapRuleHealth((group) => group, options);
  }

  /** Like `getRuleHealth`, but holds only what `project` makes of each group. */
  async mapRuleHealth<Item>(
    project: (group: RuleGroupHealth) => Item,
    options?: CallOptions,
  ): Promise<Item[]> {
    return this.#perform(calls.getRuleHealth(this.#apis.prometheus, project), options);
  }

  /** The result holds the config's secrets in clear. */
  async getAlertmanagerConfig(options?: CallOptions): Promise<AlertmanagerDocument | undefined> {
    return this.#perform(calls.getAlertmanagerConfig(this.#apis.alertmanager), options);
  }

  /** Replaces the config and all templates. */
  async setAlertmanagerConfig(
    document: AlertmanagerDocument,
    options?: CallOptions,
  ): Promise<void> {
    return this.#perform(calls.setAlertmanagerConfig(this.#apis.alertmanager, document), options);
  }

  async deleteAlertmanagerConfig(options?: CallOptions): Promise<void> {
    return this.#perform(calls.deleteAlertmanagerConfig(this.#apis.alertmanager), options);
  }

  /** Undefined unless Cortex runs with `-api.build-info-enabled`. */
  async getBuildInfo(options?: CallOptions): Promise<BuildInfo | undefined> {
    return this.#perform(calls.getBuildInfo(this.#apis.prometheus), options);
  }

  /** Refuses new calls, lets those in flight finish, retries included, and then disconnects. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#requester.destroy());
    return this.#closing;
  }

  #perform<Result>(call: Call<Result>, options: CallOptions | undefined): Promise<Result> {
    return this.#track(call.operation, () => this.#requester.perform(call, options?.signal));
  }

  async #track<Result>(operation: Operation, work: () => Promise<Result>): Promise<Result> {
    if (this.#closing !== undefined) {
      const fields = { kind: 'Unreachable', failure: 'Network', operation } as const;
      throw new CortexError('the Cortex client is closed', fields);
    }
    const result = work();
    this.#inFlight.add(result);
    try {
      return await result;
    } finally {
      this.#inFlight.delete(result);
    }
  }
}

function wholeGroups(): RuleListReader<RuleGroup> {
  return new RuleListReader((group) => group);
}

function locateApis({ endpoint, alertmanagerEndpoint, paths }: Settings): Apis {
  const ruler = parseEndpoint(endpoint, 'endpoint');
  const alertmanager = parseEndpoint(alertmanagerEndpoint ?? ruler, 'alertmanagerEndpoint');
  return {
    rules: new URL(ruler + parsePath(paths.rules, 'paths.rules')),
    prometheus: new URL(ruler + parsePath(paths.prometheus, 'paths.prometheus')),
    alertmanager: new URL(alertmanager + parsePath(paths.alertmanager, 'paths.alertmanager')),
  };
}
