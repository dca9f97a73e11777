import { isLiteralGlob, matchesGlob } from '../../glob.ts';
import { didYouMean } from '../../suggest.ts';
import { type Context, itemsAt, type Value } from './value.ts';

const MAX_COMPARISONS = 250_000;

/** Each character of a pattern with a wildcard may meet each character of each file's name. */
const MAX_GLOB_STEPS = 500_000;

const GLOB_PIECE = /\\.|\[(?:\^|(?!\^))(?:(?:\\.|[^\]\\-])(?:-(?:\\.|[^\]\\-]))?)+\]|[^[\\]/gsuy;

interface Listing {
  readonly files: ReadonlySet<string>;
  /** An entry matches no file, so some may have been left out of the input. */
  readonly hasUnmatched: boolean;
}

/** Checks the entries of `templates`. Returns what they match, if that can be known. */
export function checkTemplateList(context: Context, config: Value): Listing | undefined {
  const { report, source } = context;
  const files = Object.keys(source.templateFiles ?? {});
  const entries = itemsAt(config, 'templates');
  if (entries.length * files.length > MAX_COMPARISONS) {
    const limit = `entries times template files pass the limit of ${MAX_COMPARISONS}`;
    report.add(
      'limit-exceeded',
      'hazard',
      { ...config, path: ['templates'] },
      `${limit}; use one pattern`,
    );
    return undefined;
  }
  const globs = entries.map(({ text = '' }) => (isLiteralGlob(text) ? '' : text));
  if (globs.join('').length * (files.join('').length + files.length) > MAX_GLOB_STEPS) {
    const message = 'these patterns are too long to match with so many files; use fewer wildcards';
    report.add('limit-exceeded', 'hazard', { ...config, path: ['templates'] }, message);
    return undefined;
  }
  const listed = new Set<string>();
  let hasUnmatched = false;
  for (const entry of entries) {
    const pattern = entry.text;
    if (pattern === undefined) continue;
    const problem = patternProblem(pattern, files);
    // A fragment's entries are replaced by its files' names, so Cortex would never see this one.
    if (problem) report.add('invalid-name', source.scope ? 'hazard' : 'error', entry, problem);
    // A path has its error above. The files are judged as they will be once it is removed.
    const lastPart = pattern.slice(pattern.lastIndexOf('/') + 1);
    const matched = files.filter((name) => matchesGlob(lastPart, name));
    for (const name of matched) listed.add(name);
    hasUnmatched ||= matched.length === 0;
    if (problem || matched.length > 0) continue;
    const advice = didYouMean(pattern, files) || '; add the file, or remove this entry';
    report.warn('unmatched-template-pattern', entry, `matches no template file${advice}`);
  }
  return entries.some(({ text }) => text === undefined)
    ? undefined
    : { files: listed, hasUnmatched };
}

export function isBareFileName(name: string): boolean {
  return !name.includes('/') && !/^\.{0,2}$/.test(name);
}

function patternProblem(pattern: string, files: readonly string[]): string | undefined {
  if (!isBareFileName(pattern)) {
    return 'Cortex takes no path under templates; name a key of templateFiles';
  }
  const pieces: string[] = pattern.match(GLOB_PIECE) ?? [];
  if (pieces.join('') === pattern) return undefined;
  // Go notices a fault after a * only once a file has matched up to there.
  const upToStar = pieces.slice(0, pieces.lastIndexOf('*') + 1).join('');
  if (upToStar && !files.some((name) => matchesGlob(upToStar, name))) return undefined;
  return 'is not a valid pattern; put a backslash before a literal [ or backslash';
}
