/** How a service reads a message. Each piece of Go template here must run on Cortex 1.17. */
export interface TextFormat {
  /** The stages of a pipeline that keep text from being read as markup. */
  readonly escape: string;
  /** The characters that would end a link's target early, and so are percent-encoded in it. */
  readonly endsLink: string;
  /** An expression that turns `$url` into a link called `$name`. */
  readonly link: string;
  readonly lineBreak: string;
  /** In characters, after escaping. */
  readonly maxBodyLength: number;
}

/** Go reads JSON's escapes, but not half of a surrogate pair. */
export function goString(text: string): string {
  return JSON.stringify(Buffer.from(text).toString());
}

/** A stage of a pipeline. */
export function replace(pattern: string, replacement: string): string {
  return `|reReplaceAll ${goString(pattern)} ${goString(replacement)}`;
}

/** Without blanks, since a shared tenant holds a copy for every receiver of every team. */
export function actions(...pipelines: string[]): string {
  return pipelines.map((pipeline) => `{{${pipeline}}}`).join('');
}

// Go's own `html` also escapes quotes, which Slack does not turn back.
const ENTITIES = replace('&', '&amp;') + replace('<', '&lt;') + replace('>', '&gt;');

/** PagerDuty and email. PagerDuty takes 512 kB, and a character is at most 6 bytes of JSON. */
export const PLAIN: TextFormat = {
  escape: '',
  endsLink: '',
  link: 'print $name ": " $url "\\n"',
  lineBreak: '\n',
  maxBodyLength: 50_000,
};

/** Slack has no escape for `*` and `_`, so the receiver turns those off. */
export const SLACK: TextFormat = {
  escape: ENTITIES,
  endsLink: ' \t\r\n<>|',
  link: `print "<" ($url${replace('&', '&amp;')}) "|" $name "> "`,
  lineBreak: '\n',
  maxBodyLength: 7500,
};

/** Opsgenie reads a description as HTML, and takes 15,000 characters. */
export const OPSGENIE: TextFormat = {
  ...PLAIN,
  escape: ENTITIES,
  link: `${PLAIN.link}${ENTITIES}`,
  maxBodyLength: 14_000,
};

/** Teams refuses more than 28 kB, its own wrapping included. */
export const TEAMS: TextFormat = {
  escape:
    replace('(?m)[\\\\*_`~]|^[#=+-]', '\\$0') +
    // Inside a word, as in most labels' names, an underscore starts nothing.
    replace('([[:alnum:]])\\\\(_)', '$1$2') +
    // Brackets make a link only before one of these.
    replace(']([(:])', ']\\$1') +
    ENTITIES,
  endsLink: ' \t\r\n<>()\\',
  link: 'print "[" $name "](" $url ") "',
  // Markdown joins lines that have no blank one between them.
  lineBreak: '\n\n',
  maxBodyLength: 3500,
};
