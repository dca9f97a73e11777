import type { Labels, Rule } from '@crossplane-cortex/formats';

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  return Object.entries(wanted).every(([name, value]) => labels[name] === value);
}

/** The labels that every alert of a rule has. A template's result is not known, and '' is no label. */
export function fixedLabels({ alert = '', labels = {} }: Rule): Labels {
  const fixed = Object.entries(labels).filter(([, value]) => value && !value.includes('{{'));
  return { ...Object.fromEntries(fixed), alertname: alert };
}

export function commonLabels([first = {}, ...others]: readonly Labels[]): Labels {
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => others.every((each) => each[name] === value)),
  );
}
