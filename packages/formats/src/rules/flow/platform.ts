import type { Labels } from '../group.ts';

/** What a platform does to a team's rules before they are sent. */
export interface Platform {
  /** Added to every selector. */
  readonly matchers: Labels;
  /** Plain text, set over the rule's own labels. */
  readonly onAlerts: Labels;
  readonly onRecords: Labels;
}

export interface PlatformOptions {
  /** Missing for a group that is sent as written. `unknown` where its Composition is not at hand. */
  readonly platform?: Platform | 'unknown';
}
