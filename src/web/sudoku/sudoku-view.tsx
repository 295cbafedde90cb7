import type { VNode } from 'preact';
import { ExperimentPage } from './experiment-page.tsx';
import { SudokuPage } from './sudoku-page.tsx';
import { TuningPage } from './tuning/tuning-page.tsx';

/** `view` and `id` are the parts of the address after `#/sudoku/`. */
export function SudokuView({ view, id }: { view?: string; id?: string }): VNode {
  if (!id) return <SudokuPage view={view} />;
  return view === 'tunings' ? <TuningPage key={id} id={id} /> : <ExperimentPage key={id} id={id} />;
}
