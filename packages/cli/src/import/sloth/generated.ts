import { count } from '../../terminal.ts';
import type { Content } from '../content.ts';

const GENERATED = /^sloth-slo-(?:sli-recordings|meta-recordings|alerts)-(.+)$/;

/** Sloth's output often lies beside its specs. Imported as well, it would raise each alert twice. */
export function withoutGeneratedGroups(content: Content, sloIds: ReadonlySet<string>): Content {
  const groups = content.groups.filter(
    ({ group }) => !sloIds.has(GENERATED.exec(group.name)?.[1] ?? ''),
  );
  const dropped = content.groups.length - groups.length;
  if (dropped === 0) return content;
  const warning = `left out ${count(dropped, 'group')} that Sloth generated from the SLOs which are imported`;
  return { ...content, groups, warnings: [...content.warnings, warning] };
}
