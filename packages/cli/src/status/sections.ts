import type { Silence } from '@crossplane-cortex/cortex-client';
import { formatCount, groupBy, matchersAsText } from '@crossplane-cortex/formats';
import { formatLabels, table, truncate, wrap } from '../layout.ts';
import { commonLabels } from './labels.ts';
import {
  type AlertStatus,
  isSuppressed,
  isUndelivered,
  type SloStatus,
  type TeamStatus,
} from './model.ts';
import { HISTORY_HOURS, sloName } from './slos.ts';
import { SOURCES } from './summary.ts';
import {
  describeDelivery,
  formatBurnRate,
  formatPercent,
  formatSpan,
  formatTime,
  type Look,
  sparkline,
} from './words.ts';

/** A part of a team's screen, with its worst entries first. */
export interface Section {
  readonly title: string;
  readonly heading?: readonly string[];
  readonly entries: readonly Entry[];
}

interface Entry {
  readonly lines: readonly string[];
  /** One more line, for a screen that has the room. */
  readonly detail?: string;
  /** How many things it stands for, by default one. */
  readonly amount?: number;
}

const INDENT = '  ';
const DEEPER = '    ';
const MAX_MESSAGE_LINES = 3;

/** These are in a column already, or say nothing that the summary of an SLO's alert does not. */
const PLAIN_LABELS = /^(?:alertname|severity|declared_by|sloth_.*)$/;

/** The alerts of one rule that fare alike share an entry, so a storm takes few lines. */
export function alertSection(team: TeamStatus, { now, width, paint }: Look): Section {
  const fateOf = (alert: AlertStatus): string => describeDelivery(alert, team.silences);
  const bundles = [
    ...groupBy(team.alerts, (each) => {
      const { alert, state, namespace, group, labels } = each;
      return JSON.stringify([alert, state, namespace, group, labels.severity, fateOf(each)]);
    }).values(),
  ].flatMap((all) => (all[0] ? { oldest: all[0], all } : []));
  const rows = table(
    bundles.map(({ oldest: { state, alert, labels, since }, all }) => [
      `${state} ${formatSpan(now.getTime() - since.getTime())}`,
      all.length > 1 ? `${formatCount(all.length)} × ${alert}` : alert,
      labels.severity ?? '',
    ]),
    width,
    INDENT,
  );
  const fateAt = rows.reduce((most, row) => Math.max(most, row.length), 0) + 2;
  const entries = bundles.map(({ oldest, all }, index) => {
    const [row, fate] = [rows[index] ?? '', truncate(fateOf(oldest), width - DEEPER.length)];
    const isLoud = oldest.state === 'firing' && !isSuppressed(oldest);
    const colour = isLoud ? 'red' : 'yellow';
    const shownFate = isUndelivered(oldest) ? paint('red', fate) : fate;
    const lines =
      fate && fateAt + fate.length <= width
        ? [paint(colour, row.padEnd(fateAt)) + shownFate]
        : [paint(colour, row), ...(fate ? [DEEPER + shownFate] : [])];
    const detail = truncate(detailOf(all, team), width - DEEPER.length);
    return { lines, detail: detail && DEEPER + paint('dim', detail), amount: all.length };
  });
  return { title: 'Alerts', entries };
}

/** What all of these alerts have in common. */
function detailOf(alerts: readonly AlertStatus[], { team }: TeamStatus): string {
  const { summary = '' } = commonLabels(alerts.map(({ annotations }) => annotations));
  const telling = Object.entries(commonLabels(alerts.map(({ labels }) => labels))).filter(
    ([name, value]) => !PLAIN_LABELS.test(name) && !(name === 'team' && value === team),
  );
  const labels = telling.length > 0 ? `{${formatLabels(Object.fromEntries(telling))}}` : '';
  return oneLine(`${summary} ${labels}`);
}

export function problemSection({ unread, problems }: TeamStatus, { width, paint }: Look): Section {
  const unknown = [...groupBy(unread, ({ message }) => message)].map(([message, each]) => ({
    severity: 'error',
    message: `Cannot read ${each.map(({ source }) => SOURCES[source]).join(' or ')}: ${message}`,
  }));
  const entries = [...unknown, ...problems].map(({ severity, message }) => {
    const all = wrap(`${severity}: ${oneLine(message)}`, width - 1, INDENT, DEEPER);
    const lines = all.slice(0, MAX_MESSAGE_LINES).map((line, index) => {
      if (index === MAX_MESSAGE_LINES - 1 && all.length > MAX_MESSAGE_LINES) return `${line}…`;
      const colour = severity === 'error' ? 'red' : 'yellow';
      return index === 0 ? line.replace(severity, paint(colour, severity)) : line;
    });
    return { lines };
  });
  return { title: 'Problems', entries };
}

export function silenceSection({ silences }: TeamStatus, { now, width, paint }: Look): Section {
  const entryOf = (silence: Silence): Entry => {
    const { state, createdBy, comment, startsAt, endsAt } = silence;
    const matchers = matchersAsText(silence);
    const when =
      state === 'active'
        ? `until ${formatTime(endsAt)} (${formatSpan(endsAt.getTime() - now.getTime())} left)`
        : `from ${formatTime(startsAt)} for ${formatSpan(endsAt.getTime() - startsAt.getTime())}`;
    const room = width - DEEPER.length;
    const author = truncate(createdBy, Math.max(room - when.length - 3, 8));
    return {
      lines: [
        INDENT + truncate(`by ${author} ${when}`, width - INDENT.length),
        DEEPER + paint('dim', truncate(oneLine(`{${matchers.join(', ')}} ${comment}`), room)),
      ],
    };
  };
  return { title: 'Silences', entries: silences.map(entryOf) };
}

export function sloSection({ slos }: TeamStatus, { width, paint }: Look): Section {
  const byName = groupBy(slos, sloName);
  const owners = groupBy(slos, ({ labels }) => labels.team ?? '');
  const nameOf = (slo: SloStatus): string => {
    const { team, declared_by: xr } = slo.labels;
    const owner = owners.size > 1 ? team : byName.get(sloName(slo))?.[1] && xr;
    return owner ? `${owner}: ${sloName(slo)}` : sloName(slo);
  };
  const rows = slos.map((slo) => [
    nameOf(slo),
    slo.objective === null ? '-' : `${slo.objective}%`,
    slo.budgetRemaining === null ? 'no data' : formatPercent(slo.budgetRemaining),
    burnOf(slo),
    '',
  ]);
  // The end of a name tells the values of a groupBy apart, so the sparkline gives up its older half for
  // that. One that is cut would lose its newest hours, so beyond that the other columns give way.
  const titles = ['NAME', 'GOAL', 'BUDGET', 'BURN'];
  const [uncut = ''] = table([[...titles, '.'], ...rows], Number.POSITIVE_INFINITY, INDENT);
  const spare = Math.max(width - uncut.length + 1, HISTORY_HOURS / 2);
  const hours = Math.min(HISTORY_HOURS, Math.floor(width / 3), spare);
  const last = `${hours}H`;
  const [heading = '', ...starts] = table(
    [[...titles, last], ...rows],
    width - hours + last.length,
    INDENT,
  );
  const sparklineAt = heading.lastIndexOf(' ') + 1;
  const entries = slos.map(({ budgetRemaining, hourlyBurnRates }, index) => {
    const line =
      (starts[index] ?? '').padEnd(sparklineAt) + sparkline(hourlyBurnRates.slice(-hours));
    return { lines: [budgetRemaining === null || budgetRemaining < 0 ? paint('red', line) : line] };
  });
  const title = `${heading.slice(0, sparklineAt)}${truncate(`BURN, LAST ${last}`, hours)}`;
  return { title: 'SLOs', heading: [title], entries };
}

function burnOf({ burnRate, eventRate }: SloStatus): string {
  if (burnRate === null) return 'no data';
  return eventRate === 0 ? 'idle' : formatBurnRate(burnRate);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
