import type { VNode } from 'preact';
import type { Catalogue } from '../../../contracts/catalogue.ts';
import { TextField } from '../../ui/fields.tsx';
import { FaultList, useFaults } from '../../ui/form.tsx';
import { type Draft, fixturesOf } from './draft.ts';
import { SetPicker } from './set-picker.tsx';

interface Props {
  catalogue: Catalogue;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

export function PuzzlePicker({ catalogue, draft, change }: Props): VNode {
  const ticked = fixturesOf(draft, catalogue);

  function toggle(toggled: string): void {
    const ids = catalogue.fixtures.map(({ id }) => id);
    change({ fixtures: ids.filter((id) => ticked.includes(id) !== (id === toggled)) });
  }

  return (
    <fieldset class="step">
      <legend>Puzzles</legend>
      <div class="fixtures">
        {catalogue.fixtures.map(({ id, blanks, source }) => (
          <label key={id} title={source}>
            <input type="checkbox" checked={ticked.includes(id)} onChange={(): void => toggle(id)} />
            <span>
              {id} <small>{blanks} blanks</small>
            </span>
          </label>
        ))}
      </div>
      <FaultList faults={useFaults('puzzles', true)} />
      <div class="halves">
        <TextField
          label="Your own grid"
          path="puzzles[0]"
          rows={draft.grid.includes('\n') ? 9 : 3}
          placeholder={'53..7....\n6..195...\n.98....6.'}
          hint="81 cells in any common layout, with 0 or . for a blank."
          value={draft.grid}
          onChange={(grid): void => change({ grid })}
        />
        <SetPicker draft={draft.puzzleSet} onChange={(puzzleSet): void => change({ puzzleSet })} />
      </div>
    </fieldset>
  );
}
