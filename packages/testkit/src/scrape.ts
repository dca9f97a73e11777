export interface Scrape {
  text: string;
  /** The sum of a metric's series whose labels contain `labelText`. */
  sum(name: string, labelText?: string): number;
}

export async function scrape(url: string): Promise<Scrape> {
  const text = await (await fetch(url)).text();
  const samples = [...text.matchAll(/^(\w+)(\{.*\})? (\S+)$/gm)];
  return {
    text,
    sum: (name, labelText = '') =>
      samples
        .filter(([, metric, labels = '']) => metric === name && labels.includes(labelText))
        .reduce((total, sample) => total + Number(sample[3]), 0),
  };
}
