import type { FieldPath } from '@crossplane-cortex/formats';
import type { Form } from './forms.ts';
import type { Source } from './source.ts';
import type { Section } from './stream.ts';

export interface Document extends Section {
  readonly source: Source;
  readonly form: Form;
  /** Where it stands in a List. */
  readonly path: FieldPath;
  /** Its file holds nothing else that we read. */
  readonly isAlone: boolean;
}
