/** Inside an action: a comment, a literal, a word with any `.` or `$` before it, or the end. */
const TOKEN =
  /\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\]|\\[\s\S])*"?|'(?:[^'\\]|\\[\s\S])*'?|`[^`]*`?|[.$]?\w+|\}\}/g;

/** Whether a Go template calls `query`, which runs PromQL that is put together when it fires. */
export function callsQuery(template: string): boolean {
  const tokens = new RegExp(TOKEN);
  for (let start = template.indexOf('{{'); start >= 0; ) {
    tokens.lastIndex = start + 2;
    for (let token: string | undefined; token !== '}}'; ) {
      token = tokens.exec(template)?.[0];
      if (token === undefined) return false;
      if (token === 'query') return true;
    }
    start = template.indexOf('{{', tokens.lastIndex);
  }
  return false;
}
