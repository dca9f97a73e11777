import type { AlertmanagerConfigSpec, AlertmanagerConfigStatus } from '@crossplane-cortex/api';
import type { Managed } from '@crossplane-cortex/provider-runtime';

export type AlertmanagerConfigFields = NonNullable<AlertmanagerConfigStatus['atProvider']>;
export type AlertmanagerConfig = Managed<AlertmanagerConfigSpec, AlertmanagerConfigFields>;
