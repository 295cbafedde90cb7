// The search kernel, in AssemblyScript: the loops that gain from treating 16 members at once with
// WebAssembly SIMD. `search/kernel.ts` is its face on the TypeScript side.
export { ARCHIVE, archiveSize, offerToArchive, resetArchive } from './archive';
export { rankByPareto } from './pareto';
export {
  ALLOWED_DIGITS,
  CELL_OF_POSITION,
  CELLS_OF_UNIT,
  CLUES,
  copyMember,
  DIGIT_OF_TOKEN,
  GROUP_STARTS,
  MEMBERS,
} from './problem';
export { RANDOM_STATE } from './random';
export { WEIGHTS } from './roulette';
export { prepareSampling, sample } from './sample';
export { prepareScoring, score } from './score';
export { ORDER, shuffleOrder, sortByCost } from './sort';
export { applySwap, boardPenalty, prepareSwaps, recountBoard, SWAP_GRID, SWAP_POSITIONS } from './swap-board';
export { HAZARDS, lastTried, prepareScan, trySwaps } from './swap-scan';
