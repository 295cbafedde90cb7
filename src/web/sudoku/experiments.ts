import type { Experiment, ExperimentState } from '../../contracts/experiments.ts';
import { experimentAddress, goTo } from '../address.ts';
import { json } from '../api/client.ts';

export const EXPERIMENTS = 'sudoku/experiments';

export async function startExperiment(request: object): Promise<void> {
  const { id } = await json<Experiment>(EXPERIMENTS, { body: request });
  goTo(experimentAddress(id));
}

export function isActive({ status }: ExperimentState): boolean {
  return status === 'queued' || status === 'running';
}

export function puzzleCount({ progress, request }: Experiment): number {
  return progress.total / (request.algorithms.length * request.runs);
}
