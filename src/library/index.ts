// The package's entry. Every name here is promised for good.
export {
  type Board,
  defineAlgorithm,
  type Plugin,
  type PluginContext,
  type Puzzle,
  type Random,
} from '../plugins/types.ts';
export { type CardsReply, type CardsRequest, randomCards } from './cards.ts';
export {
  type ExperimentOptions,
  type ExperimentRequest,
  type ExperimentResult,
  runExperiment,
} from './experiment.ts';
export { type PondReply, type PondRequest, pondExpectation } from './pond.ts';
export { type GenerateRequest, generatePuzzles, type NamedPuzzle, readPuzzles } from './puzzles.ts';
