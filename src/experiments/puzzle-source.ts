import type { QuickPool } from '../../workers/quick-pool.ts';
import { LIMITS } from '../contracts/experiment-request.ts';
import type { PuzzleSets } from '../store/puzzle-sets.ts';
import type { StudyPuzzle } from '../sudoku/study/design.ts';
import { isNamed, type Vetted, type VettingOrder } from '../sudoku/study/vetting.ts';
import type { PuzzleSource } from './resolve.ts';

/** Takes puzzles from the owner's sets, and vets them on a thread. */
export function puzzleSource(
  { puzzleSets, quick }: { puzzleSets: PuzzleSets; quick: QuickPool },
  owner: string,
  signal: AbortSignal,
): PuzzleSource {
  return {
    select: (set, seed): Promise<StudyPuzzle[]> => puzzleSets.select(owner, set, seed, LIMITS.puzzles),
    vet: (order): Promise<Vetted> =>
      quick.run('sudoku.vet', order, { weight: isQuickToVet(order) ? 'light' : 'heavy', signal }),
  };
}

/** Exact search takes up to a few milliseconds for a 9×9 puzzle. A larger one has ten rows, or a hundred characters. */
function isQuickToVet({ given, fromSet }: VettingOrder): boolean {
  const inputs = [...given, ...fromSet].map((it) => (isNamed(it) ? it.puzzle : it));
  return (
    inputs.length <= 16 && inputs.every((input) => input.length < (typeof input === 'string' ? 100 : 10))
  );
}
