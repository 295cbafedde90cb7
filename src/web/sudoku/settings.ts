import { inWords } from '../format.ts';

/** An algorithm with its settings, as a form or an experiment has it. An absent or empty one is the default. */
export interface Configured {
  name: string;
  objective: string;
  encoding: string;
  populationSize?: string | number;
  preprocess?: string;
  params: Record<string, string | number | boolean>;
}

export interface Setting {
  name: string;
  value: string;
  words: string;
}

const SHARED = {
  objective: (value: string): string => value,
  encoding: (value: string): string => `${value} encoding`,
  populationSize: (value: string): string => `population ${value}`,
  preprocess: (value: string): string => `preprocessing ${value}`,
};

/** The settings in which `entry` differs from any of `others`. Parameters compare only within an algorithm. */
export function distinctions(entry: Configured, others: Configured[]): Setting[] {
  function differing(name: string, read: (each: Configured) => unknown, rivals: Configured[]): Setting[] {
    const text = (each: Configured): string => String(read(each) ?? '').trim();
    const value = text(entry);
    if (value === '' || rivals.every((rival) => text(rival) === value)) return [];
    const words = SHARED[name as keyof typeof SHARED]?.(value) ?? `${inWords(name).toLowerCase()} ${value}`;
    return [{ name, value, words }];
  }
  const namesakes = others.filter(({ name }) => name === entry.name);
  return [
    ...Object.keys(SHARED).flatMap((name) =>
      differing(name, (each) => each[name as keyof typeof SHARED], others),
    ),
    ...Object.keys(entry.params).flatMap((name) => differing(name, ({ params }) => params[name], namesakes)),
  ];
}

/** What a label leaves unsaid: the algorithm, and the settings that set it apart from the others. */
export function unsaid(entry: Configured & { label: string }, all: Configured[]): string {
  const said = entry.label.split(/[\s,=()]+/);
  // Beside one that sets nothing, an entry's own population or preprocessing shows even if all have the same.
  const plain = { ...entry, populationSize: undefined, preprocess: undefined };
  const settings = distinctions(entry, [...all, plain]).filter(({ value }) => !said.includes(value));
  return [...(said.includes(entry.name) ? [] : [entry.name]), ...settings.map(({ words }) => words)].join(
    ', ',
  );
}
