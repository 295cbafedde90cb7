import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Experiment } from '../../../contracts/experiments.ts';
import { grouped } from '../../../text/wording.ts';
import { CheckField, type Choice, Field, SelectField } from '../../ui/fields.tsx';
import { puzzleCount } from '../experiments.ts';

/** More than these are chosen by number. */
const MOST_LISTED = 100;

interface Props {
  experiment: Experiment;
  position: number;
  onChange: (position: number) => void;
  /** With these two it also offers all the puzzles at once. */
  together?: boolean;
  onTogether?: (together: boolean) => void;
}

export function PuzzleChoice({ experiment, position, onChange, together = false, onTogether }: Props): VNode {
  const count = puzzleCount(experiment);
  if (count > MOST_LISTED) {
    return (
      <>
        {onTogether && <CheckField label="All puzzles" value={together} onChange={onTogether} />}
        {!together && <PuzzleNumber count={count} position={position} onChange={onChange} />}
      </>
    );
  }
  const choices = Array.from({ length: count }, (_, i): Choice => [String(i), nameAt(i, experiment)]);
  return (
    <SelectField
      label="Puzzle"
      value={together ? 'all' : String(position)}
      choices={onTogether ? [['all', `All ${count} puzzles`], ...choices] : choices}
      onChange={(value): void => {
        onTogether?.(value === 'all');
        if (value !== 'all') onChange(Number(value));
      }}
    />
  );
}

function PuzzleNumber({ count, position, onChange }: Omit<Props, 'experiment'> & { count: number }): VNode {
  const input = useRef<HTMLInputElement>(null);
  // A `value` attribute would undo what is being typed whenever progress arrives.
  useLayoutEffect(() => {
    if (input.current) input.current.valueAsNumber = position + 1;
  }, [position]);
  return (
    <Field
      label={`Puzzle, of ${grouped(count)}`}
      control={(attributes): VNode => (
        <input
          {...attributes}
          ref={input}
          type="number"
          required
          min={1}
          max={count}
          onChange={({ currentTarget: typed }): void => {
            if (typed.reportValidity()) onChange(typed.valueAsNumber - 1);
          }}
        />
      )}
    />
  );
}

function nameAt(position: number, { request: { puzzles = [] } }: Experiment): string {
  if (position >= puzzles.length) return `From the file: ${position - puzzles.length + 1}`;
  const puzzle = puzzles[position];
  if (typeof puzzle !== 'string') return puzzle.id;
  return /^\d{81}$/.test(puzzle) ? `puzzle-${position + 1}` : puzzle;
}
