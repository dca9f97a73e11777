import { invalidOption, type OptionPath } from '../contract/errors.ts';

/**
 * Gives one spelling for all URLs of one address: lower-case host, no default port, and no doubled
 * or trailing slash. Throws `InvalidOptions` for a URL that the client would refuse.
 */
export function normalizeEndpoint(url: string): string {
  return parseEndpoint(url, 'endpoint');
}

export function parseEndpoint(text: string, field: OptionPath): string {
  const trimmed = text.trim();
  if (!/^https?:\/\/[^\s/\\][^\s\\]*$/i.test(trimmed) || !URL.canParse(trimmed)) {
    throw invalidOption(field, 'must be an http or https URL, such as https://cortex.example.com');
  }
  const url = new URL(trimmed);
  if (url.username !== '' || url.password !== '') {
    throw invalidOption(field, 'must not hold a user name or password; use basic authentication');
  }
  if (/[?#]/.test(trimmed)) throw invalidOption(field, 'must not have a query or a fragment');
  return url.origin + tidySlashes(url.pathname);
}

export function parsePath(path: string, field: OptionPath): string {
  if (!/^(?:[\w\-.~!$&'()*+,;=:@/]|%[\da-f]{2})*$/i.test(path) || hasDotSegment(path)) {
    throw invalidOption(field, 'must be a URL path with no query, spaces or dot segments');
  }
  if (path.includes('://')) throw invalidOption(field, 'must be a path, not a whole URL');
  return tidySlashes(`/${path}`);
}

export function hasDotSegment(path: string): boolean {
  return /(?:^|\/)\.\.?(?:\/|$)/.test(path);
}

function tidySlashes(path: string): string {
  return path.replace(/\/+/g, '/').replace(/\/$/, '');
}
