import type { CheckOptions } from '../cortex-version.ts';
import { type Finding, isError } from '../finding.ts';
import { memoizeByText } from '../memoize.ts';
import { didYouMean } from '../suggest.ts';
import { checkTemplate, type TemplateCheck } from '../template/check.ts';
import { quoted, shortened } from '../template/cursor.ts';
import { RULE_TEMPLATE_FUNCTIONS } from '../template/functions.ts';
import { failingCalls, failureFindings, warningIn } from '../template/run/findings.ts';
import { RULE_VARIABLES, runRuleTemplate } from '../template/run/rule.ts';
import type { Note } from '../template/run/runner.ts';
import type { AlertFacts } from './alert-facts.ts';

/** The ruler names the whole text with this and the alert's name. */
const OWN_NAME_PREFIX = '__alert_';

interface TemplateUse {
  readonly role: 'label' | 'annotation';
  /** Several for a label of the group. */
  readonly alerts: readonly AlertFacts[];
}

/** Rules repeat their templates. These are the uses in which a text is sound for any alert. */
const soundUsesOf = memoizeByText(() => new Set<string>());

/** The value of an alert's label or annotation. */
export function checkAlertTemplate(
  text: string,
  { role, alerts }: TemplateUse,
  { cortexMinor }: CheckOptions,
): Finding[] {
  if (!text.includes('{{')) return [];
  const use = `${role} ${cortexMinor}`;
  const soundUses = soundUsesOf(text);
  if (soundUses.has(use)) return [];
  let dependsOnAlerts = false;
  const findings = judge(text, role, cortexMinor, () => {
    dependsOnAlerts = true;
    return alerts;
  });
  if (findings.length === 0 && !dependsOnAlerts) soundUses.add(use);
  return findings;
}

function judge(
  text: string,
  role: TemplateUse['role'],
  cortexMinor: number | undefined,
  alerts: () => readonly AlertFacts[],
): Finding[] {
  const checked = checkTemplate(text, {
    cortexMinor,
    functions: RULE_TEMPLATE_FUNCTIONS,
    variables: RULE_VARIABLES,
  });
  if (checked.findings.some(isError)) return checked.findings;
  const whyNoNumber = (label: string): string | undefined =>
    alerts().some((alert) => alert.mayBeNumber(label))
      ? undefined
      : `the query never returns one in the label ${shortened(label)}`;
  const notes = checked.tree ? runRuleTemplate(checked.tree, text.length, whyNoNumber) : [];
  return [
    ...checked.findings,
    ...failureFindings(text, notes),
    ...checkCalls(text, checked, notes),
    ...checkDefinitions(text, checked),
    ...(role === 'label' ? checkValueInLabel(text, notes, alerts) : []),
  ];
}

/** The value of a recording rule's label. */
export function checkNoTemplate(text: string): Finding[] {
  const start = text.indexOf('{{');
  if (start < 0) return [];
  const message =
    'a recording rule keeps this as plain text, because only alerts fill in templates; ' +
    'use label_replace in its expr';
  return [warningIn('template-in-recording-rule', text, start, message)];
}

function checkCalls(
  text: string,
  { defined, called }: TemplateCheck,
  notes: readonly Note[],
): Finding[] {
  if (called.length === 0) return [];
  const known = new Set(defined.map(({ name }) => name));
  const [failing] = failingCalls(called, notes);
  const call = failing ?? called.find(({ name }) => !known.has(name));
  if (!call) return [];
  const advice =
    didYouMean(call.name, known) ||
    "; define it in this same text, because rules cannot call Alertmanager's templates";
  const message = `the template ${quoted(call.name)} is not defined${advice}`;
  return failing
    ? [warningIn('template-fails', text, call.offset, `fails when it runs: ${message}`)]
    : [warningIn('undefined-template', text, call.offset, message)];
}

/** Labels are an alert's identity, so each new value ends one alert and starts another. */
function checkValueInLabel(
  text: string,
  notes: readonly Note[],
  alerts: () => readonly AlertFacts[],
): Finding[] {
  const printed = notes.find(({ kind, isUnused }) => kind === 'prints-value' && !isUnused);
  const varying = printed ? alerts().filter(({ valueVaries }) => valueVaries) : [];
  if (!printed || varying.length === 0) return [];
  const outcome = varying.some(({ waits }) => waits)
    ? 'its for starts again and may never complete'
    : 'it resolves and notifies again';
  const message = `this label holds the alert's value, so each change makes a new alert: ${outcome}; move it to the annotations`;
  return [warningIn('value-in-label', text, printed.offset, message)];
}

function checkDefinitions(text: string, { defined }: TemplateCheck): Finding[] {
  const clash = defined.find(({ name }) => name.startsWith(OWN_NAME_PREFIX));
  const message = `Cortex keeps names that start with ${OWN_NAME_PREFIX} for alerts; choose another`;
  return clash ? [warningIn('reserved-name', text, clash.offset, message)] : [];
}
