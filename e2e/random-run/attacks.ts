import { RULE, webhookConfig } from '../support/team.ts';

/** One resource of the hostile team. All that it stores in Cortex has `hostile` in its name. */
export interface Attack {
  kind: 'RuleGroup' | 'AlertmanagerConfig';
  /** Where it writes, if not to a group or scope of its own. */
  target?: object;
  /** The rest of `forProvider`. */
  content(mark: string): object;
  annotations?: Record<string, string>;
  /** It must never be Ready, since its target is another's. */
  trespasses?: boolean;
  /** Its status must say that it has failed. The others may be stored, or refused. */
  fails?: boolean;
  /** Settings of a ProviderConfig that only this resource uses. */
  connection?(step: number): object;
}

const config = (text: string) => ({ alertmanagerConfig: text });
const RECEIVERS = 'receivers: [{name: main}]\n';
const withRoutes = (routes: unknown[]) =>
  config(
    `${RECEIVERS}route:\n  receiver: main\n  routes:\n${routes.map((route) => `  - ${route}\n`).join('')}`,
  );

/** Content that gives no trouble, so that an attack can also be an edit of something stored. */
export const HARMLESS = {
  RuleGroup: (mark: string) => ({ rules: [{ ...RULE, alert: `hostile${mark}` }] }),
  AlertmanagerConfig: (mark: string) => config(webhookConfig(`http://127.0.0.1:1/hostile-${mark}`)),
};

/** The places of the well-behaved teams that are never emptied, so no rival may ever get them. */
export const CONTESTED = { group: 'g4', fragment: 'f2' };

const ADOPT = { 'cortexmetrics.io/adopt': 'true' };
const UNCHECKED = { 'cortexmetrics.io/skip-validation': 'true' };

const trespassing: Record<string, Attack> = {
  'claimed-group': {
    kind: 'RuleGroup',
    target: { groupName: CONTESTED.group },
    content: HARMLESS.RuleGroup,
    annotations: ADOPT,
    trespasses: true,
  },
  'claimed-scope': {
    kind: 'AlertmanagerConfig',
    target: { scope: { team: CONTESTED.fragment } },
    content: HARMLESS.AlertmanagerConfig,
    annotations: ADOPT,
    trespasses: true,
  },
  'unmanaged-group': {
    kind: 'RuleGroup',
    target: { groupName: 'bystander' },
    content: HARMLESS.RuleGroup,
    trespasses: true,
  },
};

const upsettingCortex: Record<string, Attack> = {
  'refused-group': {
    kind: 'RuleGroup',
    content: (mark) => ({ rules: [{ ...RULE, alert: mark, labels: { __name__: 'a' } }] }),
    annotations: UNCHECKED,
    fails: true,
  },
  'refused-part': {
    kind: 'AlertmanagerConfig',
    content: (mark) => withRoutes([`{group_wait: soon-${mark}}`]),
    annotations: UNCHECKED,
    fails: true,
  },
};

export const ATTACKS = { ...trespassing, ...upsettingCortex };
