import { expect } from '@jest/globals';

/** Calls one of Cortex's JSON APIs as the team's tenant, and expects a 200. */
export async function call(url: string, team, path: string, body?: object) {
  const response = await fetch(url + path, {
    method: body ? 'POST' : 'GET',
    headers: { 'x-scope-orgid': team.name, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  expect(response.status).toBe(200);
  return response;
}
