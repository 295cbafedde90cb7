import type { VNode } from 'preact';
import type { Catalogue } from '../../../contracts/catalogue.ts';
import { Button } from '../../ui/button.tsx';
import { FaultList, useFaults } from '../../ui/form.tsx';
import { type AlgorithmDraft, algorithmDraft, combinations, defaultLabels } from './algorithm-draft.ts';
import { AlgorithmRow } from './algorithm-row.tsx';

interface Props {
  catalogue: Catalogue;
  algorithms: AlgorithmDraft[];
  onChange: (algorithms: AlgorithmDraft[]) => void;
}

export function AlgorithmList({ catalogue, algorithms, onChange }: Props): VNode {
  const unused = catalogue.algorithms.find(({ name }) => algorithms.every((chosen) => chosen.name !== name));
  const next = algorithmDraft((unused ?? catalogue.algorithms[0]).name, catalogue);
  const labels = defaultLabels(algorithms);
  const entriesBefore = (position: number): number =>
    algorithms.slice(0, position).reduce((sum, draft) => sum + combinations(draft), 0);
  return (
    <fieldset class="step">
      <legend>Algorithms</legend>
      <div>
        {algorithms.map((draft, i) => (
          <AlgorithmRow
            key={i}
            catalogue={catalogue}
            position={i}
            draft={draft}
            series={entriesBefore(i)}
            defaultLabel={labels[i]}
            onChange={(changed): void => onChange(algorithms.with(i, changed))}
            onRemove={(): void => onChange(algorithms.toSpliced(i, 1))}
          />
        ))}
      </div>
      <FaultList faults={useFaults('algorithms', true)} />
      <div class="row">
        <Button
          inactive={algorithms.length >= catalogue.limits.algorithms}
          onClick={(): void => onChange([...algorithms, next])}
        >
          Add an algorithm
        </Button>
      </div>
    </fieldset>
  );
}
