import type { VNode } from 'preact';
import type { Page } from '../../../contracts/common.ts';
import type { PuzzleSet } from '../../../contracts/puzzle-sets.ts';
import { counted } from '../../../text/wording.ts';
import { json, send } from '../../api/client.ts';
import { useAction } from '../../api/use-action.ts';
import { useGet } from '../../api/use-reply.ts';
import { moment } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Failure } from '../../ui/failure.tsx';
import { binder, type Choice, Field, SelectField, TextField } from '../../ui/fields.tsx';
import { FaultList, useFaults } from '../../ui/form.tsx';
import { NO_SET, type SetDraft } from './draft.ts';

const SETS = 'sudoku/puzzle-sets';
/** A file can hold a million puzzles, so a large one starts as a sample. */
const FIRST_SAMPLE = 20;

interface Props {
  draft: SetDraft;
  onChange: (draft: SetDraft) => void;
}

export function SetPicker({ draft, onChange }: Props): VNode {
  const stored = useGet<Page<PuzzleSet>>(`${SETS}?limit=1000`);
  const action = useAction();
  const sets = stored.data?.items ?? [];
  const chosen = sets.find(({ id }) => id === draft.id);
  const bind = binder(draft, (changes) => onChange({ ...draft, ...changes }), 'puzzleSet.');

  function choose(set?: PuzzleSet): void {
    onChange(
      set ? { ...NO_SET, id: set.id, sample: set.count > FIRST_SAMPLE ? `${FIRST_SAMPLE}` : '' } : NO_SET,
    );
  }

  async function upload(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    await action.run(async () => {
      choose(await json(`${SETS}?${new URLSearchParams({ name: file.name })}`, { body: file }));
      stored.reload();
    });
    // Otherwise choosing the same file again, once mended, would not count as a change.
    input.value = '';
  }

  async function remove(): Promise<void> {
    if (!confirm('Delete this file from the service?')) return;
    await send(`${SETS}/${draft.id}`, { method: 'DELETE' });
    choose();
    stored.reload();
  }

  return (
    <div class="stack">
      <Field
        label="Puzzle file"
        hint={action.busy ? 'Working…' : 'One puzzle a line, nine-line grids, CSV or Puzzle Bank records.'}
        control={(attributes): VNode => (
          <input
            {...attributes}
            type="file"
            disabled={action.busy}
            onChange={(event): Promise<void> => upload(event.currentTarget)}
          />
        )}
      />
      <Failure error={action.error ?? stored.error} />
      {(sets.length > 0 || draft.id) && (
        <SelectField
          label="Uploaded file"
          {...bind('id')}
          choices={[['', 'None'], ...sets.map(choiceOf)]}
          onChange={(id): void => choose(sets.find((set) => set.id === id))}
        />
      )}
      <FaultList faults={useFaults('puzzleSet', true)} />
      {chosen && (
        <div class="fields tight">
          <TextField label="Sample" numeric {...bind('sample')} placeholder="all" />
          {chosen.minRating !== null && chosen.maxRating !== null && (
            <>
              <TextField label="Rating from" numeric {...bind('minRating')} placeholder={chosen.minRating} />
              <TextField label="Rating to" numeric {...bind('maxRating')} placeholder={chosen.maxRating} />
            </>
          )}
          <Button class="beside-fields" onClick={(): Promise<void> => action.run(remove)}>
            Delete file
          </Button>
        </div>
      )}
    </div>
  );
}

function choiceOf({ id, name, count, createdAt }: PuzzleSet): Choice {
  return [id, `${name ?? moment(createdAt)} · ${counted(count, 'puzzle')}`];
}
