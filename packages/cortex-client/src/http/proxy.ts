import { BlockList, isIP } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { invalidOption } from '../contract/errors.ts';
import { basic } from './headers.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export interface ProxyServer {
  origin: string;
  headers: Record<string, string>;
}

const NEVER_PROXIED = ['localhost', '127.0.0.0/8', '::1'];

/** Picks the proxy for a URL from the usual variables, much as Go programs do. */
export function proxyFor(target: URL, env: Environment): ProxyServer | undefined {
  const variable = target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const address = read(env, variable);
  if (address === '') return undefined;
  const host = target.hostname.replace(/^\[|[\].]$/g, '');
  const exceptions = [
    ...NEVER_PROXIED,
    ...read(env, 'NO_PROXY')
      .toLowerCase()
      .split(/[\s,]+/),
  ];
  if (exceptions.some((entry) => covers(entry, host, portOf(target)))) return undefined;
  return parseProxy(address, variable);
}

export function portOf(url: URL): string {
  return url.port || (url.protocol === 'https:' ? '443' : '80');
}

function read(env: Environment, name: string): string {
  return env[name]?.trim() || env[name.toLowerCase()]?.trim() || '';
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const withPort = /^(\[.+\]|[^:]+):(\d+)$/.exec(entry);
  if (withPort !== null && withPort[2] !== port) return false;
  const pattern = (withPort?.[1] ?? entry).replace(/^\[|^\*?\.|[\].]$/g, '');
  if (isIP(host) !== 0) return inRange(host, pattern);
  return pattern !== '' && (host === pattern || host.endsWith(`.${pattern}`));
}

function inRange(address: string, range: string): boolean {
  const [, network = '', bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const width = isIP(network) === 6 ? 128 : 32;
  const prefix = Number(bits ?? width);
  if (isIP(network) === 0 || prefix > width) return false;
  const list = new BlockList();
  list.addSubnet(network, prefix, family(network));
  return list.check(address, family(address));
}

function family(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

function parseProxy(address: string, variable: string): ProxyServer {
  const text = address.includes('://') ? address : `http://${address}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) {
    throw invalidOption('env', 'must be an http or https URL', variable);
  }
  const { origin, username, password } = new URL(text);
  if (username === '' && password === '') return { origin, headers: {} };
  const authorization = basic(percentDecode(username), percentDecode(password));
  return { origin, headers: { 'proxy-authorization': authorization } };
}
