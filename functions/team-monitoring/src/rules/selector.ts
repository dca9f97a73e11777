import type { Service } from '@crossplane-cortex/api';
import {
  errorAt,
  type FieldPath,
  type Finding,
  LABEL_NAME_PATTERN,
  type Labels,
  quotePromqlString,
  sortedEntries,
} from '@crossplane-cortex/formats';

export function serviceSelector({ name, selector = {} }: Service): Labels {
  return Object.keys(selector).length > 0 ? selector : { job: name };
}

/** What goes between a selector's braces. The names must be label names. */
export function matchersText(labels: Labels): string {
  return sortedEntries(labels)
    .map(([name, value]) => `${name}=${quotePromqlString(value)}`)
    .join(', ');
}

export function checkSelector(selector: Labels | undefined, at: FieldPath): Finding[] {
  return Object.keys(selector ?? {})
    .filter((name) => !LABEL_NAME_PATTERN.test(name) || name === '__name__')
    .map((name) =>
      errorAt(
        'invalid-name',
        [...at, name],
        'must be a label name other than __name__: letters, digits and _',
      ),
    );
}
