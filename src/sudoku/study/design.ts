import { type AlgorithmName, algorithmNamed } from '../algorithms/registry.ts';
import type { EncodingName, PreprocessName } from '../encoding.ts';
import type { ObjectiveName } from '../objectives.ts';
import type { Params } from '../search/algorithm.ts';
import type { TrialSettings } from '../search/trial.ts';

export interface Contender {
  name: AlgorithmName;
  label: string;
  encoding: EncodingName;
  objective: ObjectiveName;
  params: Params;
}

export interface StudyPuzzle {
  id: string;
  /** 81 digits. */
  puzzle: string;
  rating: number | null;
}

/** Everything that decides an experiment's results. */
export interface Design {
  puzzles: StudyPuzzle[];
  algorithms: Contender[];
  preprocess: PreprocessName;
  populationSize: number;
  budget: number;
  runs: number;
  seed: number;
}

export function trialsPerPuzzle({ algorithms, runs }: Design): number {
  return algorithms.length * runs;
}

export function totalTrials(design: Design): number {
  return design.puzzles.length * trialsPerPuzzle(design);
}

/** Trials are numbered from 0: puzzle by puzzle, then algorithm by algorithm, then run by run. Runs count from 1. */
export function locate(design: Design, trial: number): { puzzle: number; algorithm: number; run: number } {
  return {
    puzzle: Math.floor(trial / trialsPerPuzzle(design)),
    algorithm: Math.floor(trial / design.runs) % design.algorithms.length,
    run: (trial % design.runs) + 1,
  };
}

export function settingsOf(design: Design, algorithm: number): TrialSettings {
  const { preprocess, populationSize, budget, seed } = design;
  const { name, params, encoding, objective } = design.algorithms[algorithm];
  return { algorithm: name, params, encoding, objective, preprocess, populationSize, budget, seed };
}

export function isPropagating({ name }: Contender): boolean {
  return algorithmNamed(name).propagating === true;
}
