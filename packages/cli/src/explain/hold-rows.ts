import { formatLabels } from '../layout.ts';
import { count } from '../terminal.ts';
import type { Explanation, Hold, InhibitStep, SilenceStep } from './explanation.ts';
import { describeOpen } from './route-rows.ts';
import { formatTime, type Row } from './rows.ts';

/** Of each kind. A tenant may have hundreds of silences, or of alerts that inhibit. */
const MAX_ROWS = 5;

/** The silences and inhibitions that hold an alert back, or could. */
export function holdRows({ silences = [], inhibitRules }: Explanation): Row[] {
  return [
    ...firstOf(silences.map(silenceRow), 'silence'),
    ...firstOf(inhibitRules.flatMap(inhibitionRows), 'inhibition'),
  ];
}

/** Those that are sure go first. */
function firstOf(rows: readonly Row[], noun: string): Row[] {
  const rank = ({ mark }: Row): number => ['maybe', 'could'].indexOf(mark);
  const sorted = rows.toSorted((left, right) => rank(left) - rank(right));
  const next = sorted[MAX_ROWS];
  if (!next) return sorted;
  const text = `and ${count(sorted.length - MAX_ROWS, `more ${noun}`)}`;
  return [...sorted.slice(0, MAX_ROWS), { depth: 0, mark: next.mark, text }];
}

function silenceRow(silence: SilenceStep): Row {
  const { id, matches, matchers, endsAt, createdBy, comment } = silence;
  return {
    depth: 0,
    mark: matches === 'yes' ? 'silenced' : 'maybe',
    text: `by silence ${id}`,
    details: [
      matches === 'yes' ? `matches ${matchers.join(', ')}` : describeOpen('if', silence.decidedBy),
      `until ${formatTime(endsAt)}, from ${createdBy}: ${comment}`,
    ],
  };
}

function inhibitionRows(rule: InhibitStep): Row[] {
  const { id, name, inhibitedBy, sourceMatchers, equal } = rule;
  const isOfSlo =
    sourceMatchers.includes('sloth_severity="page"') &&
    rule.targetMatchers.includes('sloth_severity="ticket"') &&
    equal.includes('sloth_slo');
  const text = isOfSlo ? "by its SLO's page" : `by ${id}${name ? ` (${name})` : ''}`;
  if (inhibitedBy) {
    return inhibitedBy.map((source) => ({
      depth: 0,
      mark: source.matches === 'yes' ? 'inhibited' : 'maybe',
      text,
      details: [`firing: ${formatLabels(source.labels)}`, ...conditionOf(source)],
    }));
  }
  const source = sourceMatchers.length > 0 ? ` with ${sourceMatchers.join(', ')}` : '';
  const same = equal.length > 0 ? `, and has the same ${equal.join(', ')}` : '';
  const when = isOfSlo ? 'while that fires' : `while an alert${source} fires${same}`;
  const details = [when, ...conditionOf(rule)];
  return [{ depth: 0, mark: 'could', text: `be inhibited ${text}`, details }];
}

function conditionOf({ decidedBy }: Hold): string[] {
  return decidedBy.length > 0 ? [describeOpen('if', decidedBy)] : [];
}
