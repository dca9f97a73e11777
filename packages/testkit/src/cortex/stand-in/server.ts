// Stores what Cortex stores and answers as it does. It evaluates no rule and notifies nobody.
import { posix } from 'node:path';
import { unescape as unescapePath } from 'node:querystring';
import { type HttpRequest, type Reply, serve } from '../../http/serve.ts';
import { hasTool } from '../../tools.ts';
import type { Cortex, CortexProfile } from '../profiles.ts';
import { Alertmanager } from './alertmanager.ts';
import { QUERY_PATH, Querier } from './querier.ts';
import { json, pageNotFound, Refusal, type StandInVersion, text } from './replies.ts';
import { type Evaluator, Ruler } from './ruler.ts';

export interface StandIn extends Cortex {
  /** Decides what the ruler reports of each loaded rule. It sends Alertmanager nothing. */
  evaluateWith(tenant: string, evaluator: Evaluator): void;
}

interface Tenant {
  ruler: Ruler;
  alertmanager: Alertmanager;
}

interface Call extends Tenant {
  namespace: string;
  group: string;
  query: URLSearchParams;
  body: string;
}

type Route = [methodAndPath: RegExp, answer: (call: Call) => Reply | Promise<Reply>];

const rulerRoutes: Route[] = [
  [/^GET \/api\/v1\/rules$/, ({ ruler }) => ruler.list()],
  [/^GET \/api\/v1\/rules\/[^/]+$/, ({ ruler, namespace }) => ruler.list(namespace)],
  [/^POST \/api\/v1\/rules\/[^/]+$/, (call) => call.ruler.set(call.namespace, call.body)],
  [/^DELETE \/api\/v1\/rules\/[^/]+$/, (call) => call.ruler.deleteNamespace(call.namespace)],
  [/^GET \/api\/v1\/rules\/[^/]+\/[^/]+$/, (call) => call.ruler.get(call.namespace, call.group)],
  [
    /^DELETE \/api\/v1\/rules\/[^/]+\/[^/]+$/,
    (call) => call.ruler.deleteGroup(call.namespace, call.group),
  ],
  [/^GET \/prometheus\/api\/v1\/rules$/, ({ ruler, query }) => ruler.health(query)],
];

const alertmanagerRoutes: Route[] = [
  [/^GET \/api\/v1\/alerts$/, ({ alertmanager }) => alertmanager.get()],
  [/^POST \/api\/v1\/alerts$/, ({ alertmanager, body }) => alertmanager.set(body)],
  [/^DELETE \/api\/v1\/alerts$/, ({ alertmanager }) => alertmanager.delete()],
  [/^GET \/alertmanager\/api\/v2\/receivers$/, ({ alertmanager }) => alertmanager.receivers()],
  [/^GET \/alertmanager\/api\/v2\/silences$/, ({ alertmanager }) => alertmanager.silences()],
  [/^POST \/alertmanager\/api\/v2\/silences$/, (call) => call.alertmanager.silence(call.body)],
  [/^GET \/alertmanager\/api\/v2\/alerts$/, ({ alertmanager }) => alertmanager.alerts()],
  [/^POST \/alertmanager\/api\/v2\/alerts$/, (call) => call.alertmanager.postAlerts(call.body)],
];

export async function startStandIn(
  profile: CortexProfile,
  version: StandInVersion,
): Promise<StandIn> {
  const routes = profile === 'local' ? rulerRoutes : [...rulerRoutes, ...alertmanagerRoutes];
  const tenants = new Map<string, Tenant>();
  const tenantCalled = (id: string): Tenant => {
    const tenant = tenants.get(id) ?? {
      ruler: new Ruler(id, profile, version),
      alertmanager: new Alertmanager(profile, version),
    };
    tenants.set(id, tenant);
    return tenant;
  };

  const querier = new Querier();
  const answersQueries = hasTool('prometheus');

  async function answer(request: HttpRequest): Promise<Reply> {
    const { method, path: target, tenant, body } = request;
    const [path = '', search] = target.split(/\?(.*)/);
    const location = posix.normalize(path);
    if (location !== path) return { status: 301, headers: { location } };
    if (path === '/ready') return { status: 200, body: 'ready' };
    if (path === '/prometheus/api/v1/status/buildinfo' && profile !== 'limited') {
      return tenant ? buildInfo(version) : noTenant;
    }
    if (answersQueries && QUERY_PATH.test(path)) {
      return tenant ? querier.answer(tenant, request) : noTenant;
    }
    const route = routes.find(([pattern]) => pattern.test(`${method} ${path}`));
    if (!route) return pageNotFound;
    if (!tenant) return noTenant;
    const fault = findTenantFault(tenant, version);
    if (fault) {
      const error = path.startsWith('/prometheus') ? 'no valid org id found' : 'no org id';
      return rulerRoutes.includes(route)
        ? json(400, { status: 'error', errorType: 'bad_data', error })
        : text(401, `unable to determine the OrgID: ${fault}`);
    }
    const [namespace = '', group = ''] = path
      .split('/')
      .slice(4)
      .map((part) => unescapePath(part));
    const query = new URLSearchParams(search);
    try {
      return await route[1]({ ...tenantCalled(tenant), namespace, group, query, body });
    } catch (error) {
      if (error instanceof Refusal) return text(400, error.message);
      throw error;
    }
  }

  const server = await serve(answer);
  const description = `a stand-in for Cortex ${version}, which evaluates no rule (set CORTEX_BIN for the real one)`;
  return {
    url: server.url,
    version,
    real: false,
    description,
    push: (tenant, series) => querier.push(tenant, series),
    evaluateWith: (tenant, evaluator) => tenantCalled(tenant).ruler.evaluateWith(evaluator),
    stop: async () => {
      await server.stop();
      await querier.stop();
    },
  };
}

const noTenant = text(401, 'no org id');

// Cortex labels this JSON as plain text.
function buildInfo(version: StandInVersion): Reply {
  return text(200, JSON.stringify({ status: 'success', data: { version } }));
}

function findTenantFault(id: string, version: StandInVersion): string | undefined {
  if (version !== '1.21.1') return /^\.\.?$|[/\\]/.test(id) ? 'invalid tenant ID' : undefined;
  const character = /[^\w!.*'()-]/.exec(id)?.[0];
  if (character) return `tenant ID '${id}' contains unsupported character '${character}'`;
  if (id.length > 150) return 'tenant ID is too long: max 150 characters';
  const reserved = ['.', '..', '__markers__', 'user-index.json.gz'];
  return reserved.includes(id) ? `tenant ID '${id}' is not allowed` : undefined;
}
