import type { CheckOptions } from '../cortex-version.ts';
import { type Finding, isError, positionIn, warningAt } from '../finding.ts';
import type { FindingCode } from '../finding-codes.ts';
import { didYouMean } from '../suggest.ts';
import { checkTemplate, type TemplateCheck } from '../template/check.ts';
import { quoted } from '../template/cursor.ts';
import { RULE_TEMPLATE_FUNCTIONS } from '../template/functions.ts';

const VARIABLES = ['$labels', '$externalLabels', '$externalURL', '$value'];
const FIELDS = ['.Labels', '.ExternalLabels', '.ExternalURL', '.Value'];

/** The ruler names the whole text with this and the alert's name. */
const OWN_NAME_PREFIX = '__alert_';

/** The value of an alert's label or annotation. */
export function checkAlertTemplate(text: string, { cortexMinor }: CheckOptions): Finding[] {
  const checked = checkTemplate(text, {
    cortexMinor,
    functions: RULE_TEMPLATE_FUNCTIONS,
    variables: VARIABLES,
    fields: FIELDS,
  });
  if (checked.findings.some(isError)) return checked.findings;
  return [...checked.findings, ...checkCalls(text, checked), ...checkDefinitions(text, checked)];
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

function checkCalls(text: string, { defined, called }: TemplateCheck): Finding[] {
  if (called.length === 0) return [];
  const known = new Set(defined.map(({ name }) => name));
  const call = called.find(({ name }) => !known.has(name));
  if (!call) return [];
  const advice =
    didYouMean(call.name, known) ||
    "; define it in this same text, because rules cannot call Alertmanager's templates";
  const message = `fails when it runs: the template ${quoted(call.name)} is not defined${advice}`;
  return [warningIn('undefined-template', text, call.offset, message)];
}

function checkDefinitions(text: string, { defined }: TemplateCheck): Finding[] {
  const clash = defined.find(({ name }) => name.startsWith(OWN_NAME_PREFIX));
  const message = `Cortex keeps names that start with ${OWN_NAME_PREFIX} for alerts; choose another`;
  return clash ? [warningIn('reserved-name', text, clash.offset, message)] : [];
}

function warningIn(code: FindingCode, text: string, offset: number, message: string): Finding {
  return { ...warningAt(code, [], message), position: positionIn(text, offset) };
}
