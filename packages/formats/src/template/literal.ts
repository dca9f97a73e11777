/** A Go template that prints exactly this text. */
export function literalTemplate(text: string): string {
  return text.replace(/\{{2,}/g, (braces) => `{{ "${braces}" }}`);
}
