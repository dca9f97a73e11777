import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually } from '@crossplane-cortex/testkit';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { CortexClient } from '../src/index.ts';

let [server, sockets, hung] = [];

beforeEach(async () => {
  [sockets, hung] = [new Set(), []];
  server = createServer((request, response) => {
    const answer = () => response.writeHead(202).end('{"status":"success"}');
    if (request.headers['x-scope-orgid'] === 'hanging') hung.push(answer);
    else answer();
  });
  server.keepAliveTimeout = 120_000;
  server.on('connection', (socket) =>
    sockets.add(socket.on('close', () => sockets.delete(socket))),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

const clientOf = (tenantId: string, token = 'one') =>
  new CortexClient({
    endpoint: `http://127.0.0.1:${server.address().port}`,
    tenantId,
    auth: { type: 'bearer', token },
    shareConnections: true,
  });
const call = (client: CortexClient) => client.deleteRuleGroup('ns', 'g');

test('a hundred tenants leave 16 idle connections, and none once the last has closed', async () => {
  const [last, ...others] = Array.from({ length: 100 }, (_, index) => clientOf(`t${index}`));
  await Promise.all([last, ...others].map(call));
  await eventually(() => expect(sockets.size).toBe(16));
  const kept = new Set(sockets);
  await Promise.all(others.map((client) => client.close()));
  await call(last);
  expect(sockets).toEqual(kept);
  await last.close();
  await eventually(() => expect(sockets.size).toBe(0));
});

test('other credentials get other connections', async () => {
  const clients = [clientOf('a'), clientOf('b', 'two')];
  for (const client of clients) await call(client);
  expect(sockets.size).toBe(2);
  await clients[0].close();
  await eventually(() => expect(sockets.size).toBe(1));
  await clients[1].close();
});

test('a tenant that hangs on every shared connection delays no other', async () => {
  const [hanging, other] = [clientOf('hanging'), clientOf('other')];
  const stuck = Array.from({ length: 20 }, () => call(hanging));
  await eventually(() => expect(hung).toHaveLength(20));
  await expect(call(other)).resolves.toBeUndefined();
  for (const answer of hung) answer();
  await Promise.all([...stuck, hanging.close(), other.close()]);
});
