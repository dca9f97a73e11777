import type { Call } from './answers/interpret.ts';
import * as alerts from './calls/alerts.ts';
import * as queries from './calls/queries.ts';
import * as calls from './calls/routes.ts';
import { RuleListReader } from './calls/rule-list.ts';
import { INVALID_TENANT_ID, isTurnedDown } from './calls/tenancy.ts';
import { CortexError } from './contract/errors.ts';
import type { Operation } from './contract/operation.ts';
import type {
  Alert,
  AlertmanagerDocument,
  BuildInfo,
  CallOptions,
  PostableAlert,
  QueryAnswer,
  QueryRange,
  RangeSeries,
  RuleAlert,
  RuleGroup,
  RuleGroupHealth,
  RuleGroupLister,
  Sample,
  SeriesFilter,
  Silence,
} from './contract/types.ts';
import { parseEndpoint, parsePath } from './options/endpoint.ts';
import { type CortexClientOptions, type ParsedOptions, parseOptions } from './options/schema.ts';
import { Requester } from './requester.ts';

type Apis = Record<keyof ParsedOptions['paths'], URL>;

/**
 * Reads and writes one tenant's rules and Alertmanager config, and queries its series and alerts.
 *
 * - Calls may overlap. They share the connections and the rate limit, and keep no order.
 * - A call rejects with a `CortexError` once its retries are spent, or with its signal's reason.
 * - Every read asks Cortex; no answer is cached.
 * - The options are fixed, so rotated credentials need a new client. `close` the old one.
 */
export class CortexClient {
  readonly #apis: Apis;
  readonly #requester: Requester;
  readonly #inFlight = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;
  #singleReadsUnsupported = false;

  constructor(options: CortexClientOptions) {
    const parsed = parseOptions(options);
    this.#apis = locateApis(parsed);
    this.#requester = new Requester(Object.values(this.#apis), parsed, options);
  }

  /** The tenant's groups, by namespace. */
  async listRuleGroups(options?: CallOptions): Promise<Map<string, RuleGroup[]>> {
    return this.#perform(calls.listRuleGroups(this.#apis.rules, wholeGroupReader()), options);
  }

  /**
   * Makes a `listRuleGroups` for polling, which keeps only what `project` makes of each group. A
   * group whose text is the same as in the previous list is not parsed or projected again.
   * With `namespace` it lists only that one.
   */
  createRuleGroupLister<Item>(
    project: (group: RuleGroup) => Item,
    namespace?: string,
  ): RuleGroupLister<Item> {
    const call = calls.listRuleGroups(this.#apis.rules, new RuleListReader(project), namespace);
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
      // The local rule store cannot read one group, and fails to list a namespace that is absent.
      // So look for the group in the list of the whole tenant.
      const list = await this.#requester.perform(
        calls.listRuleGroups(call.api, wholeGroupReader()),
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

  /** The ruler's pending and firing alerts. */
  async getRuleAlerts(options?: CallOptions): Promise<RuleAlert[]> {
    return this.#perform(calls.getRuleAlerts(this.#apis.prometheus), options);
  }

  /**
   * The result holds the config's secrets in clear. A config of no text counts as none, unless
   * `includeBlank` is set.
   */
  async getAlertmanagerConfig(
    options?: CallOptions & { includeBlank?: boolean },
  ): Promise<AlertmanagerDocument | undefined> {
    return this.#perform(
      calls.getAlertmanagerConfig(this.#apis.alertmanager, options?.includeBlank),
      options,
    );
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

  /**
   * Whether any silence is active or pending. Where Cortex has a fallback config and has not loaded
   * the tenant's own yet, asking makes it overwrite that with a blank one.
   */
  async hasSilences(options?: CallOptions): Promise<boolean> {
    return this.#askAlertmanager(alerts.hasSilences, options);
  }

  /** Expired ones too. As with `hasSilences`, make sure first that the tenant has a config. */
  async getSilences(options?: CallOptions): Promise<Silence[]> {
    return this.#askAlertmanager(alerts.getSilences, options);
  }

  /**
   * The alerts that fire in Alertmanager, silenced and inhibited ones too. As with `hasSilences`,
   * make sure first that the tenant has a config.
   */
  async getAlerts(options?: CallOptions): Promise<Alert[]> {
    return this.#askAlertmanager(alerts.getAlerts, options);
  }

  /**
   * Success means only that Alertmanager took the request: over a tenant's limit it drops alerts
   * without a word. As with `hasSilences`, make sure first that the tenant has a config.
   */
  async postAlerts(posted: readonly PostableAlert[], options?: CallOptions): Promise<void> {
    return this.#askAlertmanager((api) => alerts.postAlerts(api, posted), options);
  }

  /** An instant query whose result is a vector. `time` defaults to Cortex's present. */
  async query(
    promql: string,
    options?: CallOptions & { time?: Date },
  ): Promise<QueryAnswer<Sample[]>> {
    return this.#perform(queries.query(this.#apis.prometheus, promql, options?.time), options);
  }

  /**
   * Cortex refuses a range of more than 11,000 steps. A query-frontend may move the steps to
   * multiples of `stepSeconds`, and `max_query_lookback` cuts the range without a warning.
   */
  async queryRange(
    promql: string,
    range: QueryRange,
    options?: CallOptions,
  ): Promise<QueryAnswer<RangeSeries[]>> {
    return this.#perform(queries.queryRange(this.#apis.prometheus, promql, range), options);
  }

  /**
   * Reads the index and no samples, so it is cheap, but may count series from hours outside the
   * filter's time. Cortex 1.17 by default asks only its ingesters, which hold the last hours.
   */
  async getLabelNames(filter: SeriesFilter, options?: CallOptions): Promise<QueryAnswer<string[]>> {
    return this.#perform(queries.getLabelNames(this.#apis.prometheus, filter), options);
  }

  /** Sees the same series as `getLabelNames`. The values of `__name__` are the metrics. */
  async getLabelValues(
    label: string,
    filter: SeriesFilter,
    options?: CallOptions,
  ): Promise<QueryAnswer<string[]>> {
    return this.#perform(queries.getLabelValues(this.#apis.prometheus, label, filter), options);
  }

  /** The types, such as `gauge`, that senders gave each metric in the last ten minutes. */
  async getMetricTypes(options?: CallOptions): Promise<QueryAnswer<Map<string, string[]>>> {
    return this.#perform(queries.getMetricTypes(this.#apis.prometheus), options);
  }

  /** Undefined unless Cortex runs with `-api.build-info-enabled`. */
  async getBuildInfo(options?: CallOptions): Promise<BuildInfo | undefined> {
    return this.#perform(calls.getBuildInfo(this.#apis.prometheus), options);
  }

  /**
   * Whether Cortex goes by the tenant ID that it is sent. It does not with `auth_enabled: false`, or
   * behind a gateway that overwrites the header. Rejects where the answers do not tell.
   */
  async honorsTenantId(api: 'ruler' | 'alertmanager', options?: CallOptions): Promise<boolean> {
    const url = api === 'ruler' ? this.#apis.prometheus : this.#apis.alertmanager;
    try {
      if (await this.#perform(isTurnedDown(api, url, null), options)) return true;
    } catch (error) {
      if (!(error instanceof CortexError)) throw error;
    }
    // A gateway may demand the header, or fill in a missing one, and still pass on what it is sent.
    return this.#perform(isTurnedDown(api, url, INVALID_TENANT_ID), options);
  }

  /** Refuses new calls, lets those in flight finish, retries included, and then disconnects. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#inFlight).then(() => this.#requester.destroy());
    return this.#closing;
  }

  /** Tries Alertmanager's own API where it usually is, and then where the Helm chart puts it. */
  async #askAlertmanager<Result>(
    callAt: (api: URL) => Call<Result>,
    options: CallOptions | undefined,
  ): Promise<Result> {
    const { usual, helm } = alerts.locateAlertApis(this.#apis.alertmanager);
    try {
      return await this.#perform(callAt(usual), options);
    } catch (error) {
      if (!(error instanceof CortexError && error.kind === 'WrongUrl')) throw error;
      return this.#perform(callAt(helm), options);
    }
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

function wholeGroupReader(): RuleListReader<RuleGroup> {
  return new RuleListReader((group) => group);
}

function locateApis({ endpoint, alertmanagerEndpoint, paths }: ParsedOptions): Apis {
  const ruler = parseEndpoint(endpoint, 'endpoint');
  const alertmanager = parseEndpoint(alertmanagerEndpoint ?? ruler, 'alertmanagerEndpoint');
  return {
    rules: new URL(ruler + parsePath(paths.rules, 'paths.rules')),
    prometheus: new URL(ruler + parsePath(paths.prometheus, 'paths.prometheus')),
    alertmanager: new URL(alertmanager + parsePath(paths.alertmanager, 'paths.alertmanager')),
  };
}
