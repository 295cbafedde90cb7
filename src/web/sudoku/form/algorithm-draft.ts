import type { Catalogue } from '../../../contracts/catalogue.ts';
import { ApiError } from '../../api/client.ts';
import { typedNumber } from '../../format.ts';
import { distinctions } from '../settings.ts';
import { itemsIn, typedList } from './typed.ts';

export type Algorithm = Catalogue['algorithms'][number];
export type Parameter = Algorithm['parameters'][number];
export type Variable = Pick<Parameter, 'name' | 'type' | 'values'>;

/** Leaves room, within the service's limit, for a number or a sweep's values. */
const LONGEST_LABEL = 40;

/** Empty text stands for the default, and is not sent. */
export interface AlgorithmDraft {
  name: string;
  label: string;
  /** A copied label describes the copied settings, and so goes when they change. */
  labelIsCopied?: boolean;
  objective: string;
  encoding: string;
  populationSize: string;
  preprocess: string;
  params: Record<string, string>;
  /** For each swept parameter, its values as typed. */
  sweep: Record<string, string>;
}

export function algorithmDraft(name: string, catalogue: Catalogue): AlgorithmDraft {
  const [{ objective }, encoding] = [catalogue.defaults, usualEncoding(name, catalogue)];
  return { name, label: '', objective, encoding, populationSize: '', preprocess: '', params: {}, sweep: {} };
}

export function usualEncoding(name: string, catalogue: Catalogue): string {
  return algorithmNamed(name, catalogue)?.encoding ?? catalogue.defaults.encoding;
}

/** Another algorithm starts with its own parameters and encoding. */
export function edited(
  draft: AlgorithmDraft,
  changes: Partial<AlgorithmDraft>,
  catalogue: Catalogue,
): AlgorithmDraft {
  const next = { ...draft, ...changes, labelIsCopied: false };
  if (draft.labelIsCopied && next.label === draft.label) next.label = '';
  if (next.name === draft.name) return next;
  return { ...next, params: {}, sweep: {}, encoding: usualEncoding(next.name, catalogue) };
}

/** A kept or copied draft can name a plug-in that has gone. The service then says so. */
export function algorithmNamed(name: string, { algorithms }: Catalogue): Algorithm | undefined {
  return algorithms.find((algorithm) => algorithm.name === name);
}

/** An algorithm's own parameters, and the settings that a sweep or a tuning can vary in the same way. */
export function variablesOf(name: string, catalogue: Catalogue): Variable[] {
  const choice = (setting: string, options: { name: string }[]): Variable => ({
    name: setting,
    type: 'choice',
    values: options.map((option) => option.name),
  });
  return [
    ...(algorithmNamed(name, catalogue)?.parameters ?? []),
    { name: 'populationSize', type: 'integer' },
    choice('objective', objectivesFor(name, catalogue)),
    choice('encoding', catalogue.encodings),
    choice('preprocess', catalogue.preprocess),
  ];
}

export function objectivesFor(name: string, catalogue: Catalogue): Catalogue['objectives'] {
  const takesSeveral = algorithmNamed(name, catalogue)?.multiObjective;
  return catalogue.objectives.filter(({ components }) => takesSeveral || components.block.length === 1);
}

/** Undefined for a number. */
export function optionsOf({ type, values }: Variable): string[] | undefined {
  return type === 'boolean' ? ['true', 'false'] : values;
}

function typedValue(text: string, parameter: Variable): unknown {
  if (text === '') return undefined;
  if (parameter.type === 'boolean') return { true: true, false: false }[text] ?? text;
  return parameter.type === 'choice' ? text : typedNumber(text);
}

export function typedValues(list: string, path: string, parameter: Variable): unknown[] {
  if (list.trim() === '') throw ApiError.about(path, `${path} needs at least one value`);
  if (!optionsOf(parameter)) return typedList(list, path);
  return itemsIn(list).map((item) => typedValue(item, parameter));
}

export function combinations({ sweep }: AlgorithmDraft): number {
  return Object.values(sweep).reduce((product, list) => product * itemsIn(list).length, 1);
}

/** An algorithm that comes again is named by what differs. Labels must be unique, so true twins are numbered. */
export function defaultLabels(algorithms: AlgorithmDraft[]): string[] {
  const labels = algorithms.map((draft) => {
    const namesakes = algorithms.filter(({ name }) => name === draft.name);
    const differences = distinctions(draft, namesakes).map(({ words }) => words);
    const label = `${draft.name} ${differences.join(', ')}`.trim();
    return label.length > LONGEST_LABEL ? draft.name : label;
  });
  return labels.map((label, i) => {
    const twins = labels.slice(0, i).filter((other, j) => other === label && !algorithms[j].label.trim());
    return twins.length === 0 ? label : `${label} #${twins.length + 1}`;
  });
}

/** The entry of a request, without its label and without what is `varied`. */
export function entryOf(draft: AlgorithmDraft, varied: object, catalogue: Catalogue): object {
  const { name, objective, encoding, populationSize, preprocess, params } = draft;
  const variables = variablesOf(name, catalogue);
  const fixed = (fields: Record<string, string>): object =>
    Object.fromEntries(
      variables
        .filter((variable) => variable.name in fields && !(variable.name in varied))
        .map((variable) => [variable.name, typedValue(fields[variable.name], variable)]),
    );
  return { name, ...fixed({ objective, encoding, populationSize, preprocess }), params: fixed(params) };
}

export function entriesOf(algorithms: AlgorithmDraft[], catalogue: Catalogue): object[] {
  if (algorithms.length === 0) throw ApiError.about('algorithms', 'Add an algorithm');
  const labels = defaultLabels(algorithms);
  return algorithms.map((draft, i) => {
    const swept = variablesOf(draft.name, catalogue)
      .filter(({ name }) => name in draft.sweep)
      .map((parameter) => [
        parameter.name,
        typedValues(draft.sweep[parameter.name], `algorithms[${i}].sweep.${parameter.name}`, parameter),
      ]);
    return {
      ...entryOf(draft, draft.sweep, catalogue),
      label: draft.label.trim() || labels[i],
      sweep: swept.length > 0 ? Object.fromEntries(swept) : undefined,
    };
  });
}
