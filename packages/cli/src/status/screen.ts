import { formatCount } from '@crossplane-cortex/formats';
import { truncate, wrap } from '../layout.ts';
import type { TeamStatus } from './model.ts';
import {
  alertSection,
  problemSection,
  type Section,
  silenceSection,
  sloSection,
} from './sections.ts';
import { summarize } from './summary.ts';
import { formatTime, type Look, listed, STATE_COLOURS } from './words.ts';

const MAX_LINES = 40;

/** One team, on one screen. */
export function formatScreen(team: TeamStatus, look: Look): string {
  const { now, width, paint } = look;
  const place = team.resources.length > 0 ? listed(team.resources) : undefined;
  const origin = [place, team.tenant && `tenant ${team.tenant}`, formatTime(now)];
  const name = truncate(team.team, width - team.state.length - 2);
  const top = [
    `${paint('bold', `${name}:`)} ${paint(STATE_COLOURS[team.state], team.state)}`,
    ...wrap(summarize(team), width),
    ...wrap(origin.filter(Boolean).join(', '), width).map((line) => paint('dim', line)),
  ];
  const bottom = heartbeatLines(team, look);
  const sections = [alertSection, problemSection, silenceSection, sloSection]
    .map((sectionOf) => sectionOf(team, look))
    .filter(({ entries }) => entries.length > 0);
  const body = shorten(sections, MAX_LINES - top.length - bottom.length, look);
  return `${[...top, ...body, ...bottom].join('\n')}\n`;
}

function heartbeatLines({ heartbeats }: TeamStatus, { width }: Look): string[] {
  if (heartbeats.length === 0) return [];
  const what = heartbeats.length === 1 ? 'The heartbeat is' : `${heartbeats.length} heartbeats are`;
  return ['', ...wrap(`${what} firing and routed.`, width)];
}

/** Cuts whichever section is longest until all fit: first its details, then all entries but one. */
function shorten(sections: readonly Section[], room: number, { paint }: Look): string[] {
  const views = sections.map((section) => {
    const shown = Math.min(section.entries.length, room);
    return { ...section, shown, detailed: shown };
  });
  const linesOf = (view: (typeof views)[number]): string[] => {
    const { title, heading = [], entries, shown, detailed } = view;
    const left = entries.slice(shown).reduce((sum, { amount = 1 }) => sum + amount, 0);
    return [
      '',
      paint('bold', title),
      ...heading.map((line) => paint('dim', line)),
      ...entries
        .slice(0, shown)
        .flatMap(({ lines, detail }, at) => (detail && at < detailed ? [...lines, detail] : lines)),
      ...(left > 0 ? [`  and ${formatCount(left)} more; --output json has all`] : []),
    ];
  };
  for (;;) {
    const lines = views.flatMap(linesOf);
    const [longest] = views
      .filter(({ shown }) => shown > 1)
      .sort((left, right) => linesOf(right).length - linesOf(left).length);
    if (lines.length <= room || !longest) return lines;
    if (longest.detailed > 1) longest.detailed--;
    else longest.shown--;
  }
}
