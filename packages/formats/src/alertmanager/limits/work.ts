import { type FieldPath, type Finding, positionIn } from '../../finding.ts';
import { LIMITS, pastLimit } from '../../limits.ts';
import { RegexBudget } from '../../regex-budget.ts';
import { tokenize } from '../../template/lexer.ts';
import { templatePatterns } from '../../template/patterns.ts';
import { writtenEntriesOf, type YamlNode } from '../../yaml/node.ts';
import { stepFor } from '../check/keys.ts';
import type { AlertmanagerSource } from '../config.ts';
import { matcherPatterns } from '../matchers.ts';

/** How the text below a key is read. */
type Role = 'matchers' | 'pattern' | 'template';

/** Whether the config's regular expressions and templates are few enough to be parsed. */
export function checkPartWork(source: AlertmanagerSource, config: YamlNode): Finding | undefined {
  const budget = new RegexBudget();
  // Aliases and generated configs repeat a template, which is parsed once.
  const templates = new Set<string>();
  let tokens = 0;

  const chargeTemplate = (path: FieldPath, text: string): Finding | undefined => {
    if (!text.includes('{{') || templates.has(text)) return undefined;
    templates.add(text);
    tokens += tokenize(text, LIMITS.templateTokens + 1).length;
    if (tokens <= LIMITS.templateTokens) return budget.charge(path, templatePatterns(text));
    const fact = "with this, the resource's templates have too many words and symbols";
    return pastLimit(path, fact, LIMITS.templateTokens, 'shorten them');
  };
  const charge = (text: string, role: Role): Finding | undefined => {
    const path = ['alertmanagerConfig'];
    if (role === 'template') return chargeTemplate(path, text);
    return budget.charge(path, role === 'pattern' ? [text] : matcherPatterns(text));
  };
  const visit = (node: YamlNode, role: Role): Finding | undefined => {
    if (node.kind === 'scalar') {
      const finding = charge(node.text, role);
      const { alertmanagerConfig: text } = source;
      return finding && { ...finding, position: positionIn(text, node.offset ?? 0) };
    }
    if (node.kind === 'list') {
      for (const [index, item] of node.items.entries()) {
        const finding = visit(item, role);
        if (finding) return below(index, finding);
      }
    }
    for (const entry of writtenEntriesOf(node)) {
      const finding = visit(entry.value, role === 'pattern' ? role : roleOf(entry.key.text));
      if (finding) return below(stepFor(entry), finding);
    }
    return undefined;
  };

  let finding = visit(config, 'template');
  for (const [name, text] of Object.entries(source.templateFiles ?? {}))
    finding ??= chargeTemplate(['templateFiles', name], text);
  return finding;
}

function roleOf(key: string): Role {
  if (key.endsWith('match_re')) return 'pattern';
  return key.endsWith('matchers') ? 'matchers' : 'template';
}

function below(step: string | number, finding: Finding): Finding {
  return { ...finding, innerPath: [step, ...(finding.innerPath ?? [])] };
}
