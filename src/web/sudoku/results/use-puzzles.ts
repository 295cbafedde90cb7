import type { Experiment, ExperimentPuzzlePage } from '../../../contracts/experiments.ts';
import { json } from '../../api/client.ts';
import { type Reply, useReply } from '../../api/use-reply.ts';
import { EXPERIMENTS, puzzleCount } from '../experiments.ts';

/** More than these are chosen by number. */
export const MOST_LISTED = 100;

export type Puzzle = ExperimentPuzzlePage['items'][number];

/** An experiment's puzzles or, of too many to list, the first and the last, which hint at how they vary. */
export function usePuzzles(experiment: Experiment): Reply<Puzzle[]> {
  const count = puzzleCount(experiment);
  const queries = count > MOST_LISTED ? ['limit=1', `cursor=${count - 1}`] : [`limit=${MOST_LISTED}`];
  return useReply(experiment.id, async (signal) => {
    const path = `${EXPERIMENTS}/${experiment.id}/puzzles`;
    const pages = queries.map((query) => json<ExperimentPuzzlePage>(`${path}?${query}`, { signal }));
    return (await Promise.all(pages)).flatMap(({ items }) => items);
  });
}
