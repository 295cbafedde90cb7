import { type Contender, type Design, isPropagating } from './design.ts';

export const MEASURES = ['evaluations', 'time'] as const;
/** What a run's cost is counted in. */
export type By = (typeof MEASURES)[number];

/** An evaluation that deduces digits is another unit than one that scores a board, and each such algorithm has its own. */
export function countAlike(algorithms: Contender[]): boolean {
  return !algorithms.some(isPropagating) || algorithms.every(({ name }) => name === algorithms[0].name);
}

/** The measure that is fair to every algorithm. A time limit gives each its own number of evaluations. */
export function defaultBy({ algorithms, timeLimitMs }: Design): By {
  return timeLimitMs === undefined && countAlike(algorithms) ? 'evaluations' : 'time';
}
