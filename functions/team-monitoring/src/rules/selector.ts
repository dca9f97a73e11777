import type { Service } from '@crossplane-cortex/api';
import { type Labels, quotePromqlString, sortedEntries } from '@crossplane-cortex/formats';

export function serviceSelector({ name, selector = {} }: Service): Labels {
  return Object.keys(selector).length > 0 ? selector : { job: name };
}

/** What goes between a selector's braces. The names must be label names. */
export function matchersText(labels: Labels): string {
  return sortedEntries(labels)
    .map(([name, value]) => `${name}=${quotePromqlString(value)}`)
    .join(', ');
}
