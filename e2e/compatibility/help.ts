/** Reads what a program accepts from the help that commander prints. */
export function parseHelp(help: string) {
  const entries = help.replace(/\n {6,}/g, ' ').split('\n');
  const flags = entries.flatMap((line) => {
    const [, short, long, value, text] =
      /^ {2}(?:(-\w), )?(--[\w-]+)(?: ([<[])\S+)? {2,}(.*)$/.exec(line) ?? [];
    if (!long) return [];
    const flag = {
      short,
      accepts: { '<': ['value'], '[': ['value', 'no value'] }[value] ?? ['no value'],
      env: /(?:env: |\[)([A-Z][A-Z_]+)[)\]]/.exec(text)?.[1],
      default: /[( ]default: ([^,)]+)/.exec(text)?.[1],
      choices: /choices: ((?:"[^"]*"(?:, )?)+)/.exec(text)?.[1].match(/[^", ]+/g),
    };
    return [[long, flag]];
  });
  const words = entries[0].split(' ').filter((word) => /^[<[](?!options|command)/.test(word));
  const fewest = words.filter((word) => word.startsWith('<')).length;
  const most = words.some((word) => word.includes('...')) ? Infinity : words.length;
  const commands = /^Commands:\n((?: {2}.*\n)+)/m.exec(entries.join('\n'))?.[1] ?? '';
  return {
    flags: Object.fromEntries(flags),
    argumentCounts: [0, 1, 2, 3].filter((count) => count >= fewest && count <= most),
    commands: commands.match(/(?<=^ {2})(?!help )[\w-]+/gm) ?? [],
  };
}
