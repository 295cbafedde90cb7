import type { VNode } from 'preact';
import type { Catalogue } from '../../../contracts/catalogue.ts';
import { SeriesName } from '../../charts/series.tsx';
import { inWords } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { binder, CheckField, type Choice, SelectField, TextField } from '../../ui/fields.tsx';
import { FaultList, useFaults } from '../../ui/form.tsx';
import type { AlgorithmDraft } from './draft.ts';

interface Props {
  catalogue: Catalogue;
  position: number;
  draft: AlgorithmDraft;
  defaultLabel: string;
  onChange: (draft: AlgorithmDraft) => void;
  onRemove: () => void;
}

export function AlgorithmRow({ catalogue, position, draft, defaultLabel, onChange, onRemove }: Props): VNode {
  const path = `algorithms[${position}]`;
  const change = (changes: Partial<AlgorithmDraft>): void => onChange({ ...draft, ...changes });
  const bind = binder(draft, change, `${path}.`);
  const algorithm = catalogue.algorithms.find(({ name }) => name === draft.name) ?? catalogue.algorithms[0];
  const objective = catalogue.objectives.find(({ name }) => name === draft.objective);
  const changed = Object.values(draft.params).filter((value) => value !== '').length;
  const objectives = catalogue.objectives.map(({ name, components }): Choice => {
    const { length } = components[draft.encoding === 'token' ? 'token' : 'block'];
    return [name, length > 1 ? `${name} (${length})` : name];
  });

  function setParam(name: string, value: string | boolean): void {
    change({ params: { ...draft.params, [name]: value } });
  }

  return (
    <fieldset class="algorithm" aria-label={`Algorithm ${position + 1}`}>
      <div class="algorithm-main">
        <SeriesName series={position} name="" />
        <SelectField
          label="Algorithm"
          {...bind('name')}
          choices={catalogue.algorithms.map(({ name }) => name)}
          onChange={(name): void => change({ name, params: {} })}
        />
        <SelectField label="Objective" {...bind('objective')} choices={objectives} />
        <TextField label="Label" {...bind('label')} placeholder={defaultLabel} />
        <Button class="quiet" aria-label={`Remove algorithm ${position + 1}`} onClick={onRemove}>
          ✕
        </Button>
      </div>
      <FaultList faults={[...useFaults(path, true), ...useFaults(`${path}.params`, true)]} />
      <details>
        <summary>Parameters{changed > 0 && ` (${changed} set)`}</summary>
        <p class="note">
          {algorithm.description} {algorithm.reference && <cite>{algorithm.reference}.</cite>}
        </p>
        <p class="note">
          <b>{draft.objective}:</b> {objective?.description}
        </p>
        <div class="fields">
          <SelectField
            label="Encoding"
            {...bind('encoding')}
            choices={catalogue.encodings.map(({ name }) => name)}
            hint={catalogue.encodings.find(({ name }) => name === draft.encoding)?.description}
          />
          {algorithm.parameters.map(({ name, description, default: usual }) => {
            const field = { label: inWords(name), path: `${path}.params.${name}`, hint: description };
            const value = draft.params[name] ?? '';
            return typeof usual === 'boolean' ? (
              <CheckField
                key={name}
                {...field}
                value={value === '' ? usual : value === true}
                onChange={(checked): void => setParam(name, checked === usual ? '' : checked)}
              />
            ) : (
              <TextField
                key={name}
                {...field}
                numeric
                placeholder={usual}
                value={String(value)}
                onChange={(text): void => setParam(name, text)}
              />
            );
          })}
        </div>
      </details>
    </fieldset>
  );
}
