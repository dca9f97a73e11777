import { isIPv6 } from 'node:net';

const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const HOST = /^(?:[\w.~!$&'()*+,;=:[\]<>"\u0080-\uffff-]|%(?:25|[89a-f][\da-f]))*$/i;
const USER_INFO = /^[\w.:~!$&'()*+,;=%@-]*$/;

interface ParsedUrl {
  readonly scheme: string;
  readonly host: string;
}

/** Why Alertmanager would refuse the address of an HTTP service. It never quotes the text. */
export function httpUrlProblem(text: string): string | undefined {
  const url = parseUrl(text);
  if (typeof url === 'string') return url;
  if (!/^https?$/i.test(url.scheme)) return 'must be a URL that starts with http:// or https://';
  return url.host === '' ? 'this URL has no host' : undefined;
}

/** Reads a URL as Go's net/url does, which repairs nothing, or says why it cannot. */
export function parseUrl(text: string): ParsedUrl | string {
  const [address, fragment] = cut(text, '#');
  if (/[^ -~\u0080-\uffff]/.test(address)) {
    return 'this URL holds a line break or a control character; after | or >, add a -';
  }
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(address)?.[0] ?? '';
  const [rest] = cut(address.slice(scheme ? scheme.length + 1 : 0), '?');
  if (!scheme && /^[^/]*:/.test(rest)) return 'must be a URL that starts with http:// or https://';
  const isOpaque = scheme !== '' && !rest.startsWith('/');
  if (BAD_ESCAPE.test(fragment) || (!isOpaque && BAD_ESCAPE.test(rest))) {
    return 'a % in this URL starts no escape; write it as %25';
  }
  const [authority] = rest.startsWith('//') ? cut(rest.slice(2), '/') : [''];
  const hostStart = authority.lastIndexOf('@') + 1;
  const host = authority.slice(hostStart);
  if (!USER_INFO.test(authority.slice(0, hostStart))) {
    return "percent-encode the special characters in this URL's user and password";
  }
  return hostProblem(host) ?? { scheme, host };
}

function hostProblem(host: string): string | undefined {
  const isBracketed = host.startsWith('[');
  const address = /^\[([^%\]]*)(?:%25[^[]*)?\]/.exec(host)?.[1] ?? '';
  if (!HOST.test(host) || host.includes('[', 1) || (isBracketed && !isIPv6(address))) {
    return "this URL's host holds a character that no host name has";
  }
  const portStart = isBracketed ? host.lastIndexOf(']') + 1 : host.lastIndexOf(':');
  if (portStart < 0 || /^(?::\d*)?$/.test(host.slice(portStart))) return undefined;
  return "this URL's port is not a number";
}

export function hostPortProblem(text: string): string | undefined {
  if (/^(?:(?:\[[^[\]]*\]|[^:[\]]*):[^:[\]]+)?$/.test(text)) return undefined;
  return 'must be a host and a port, as in smtp.example.com:587';
}

function cut(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
