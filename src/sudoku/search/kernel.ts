import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** The addresses of the kernel's fixed tables. */
export type Region =
  | 'ALLOWED_DIGITS'
  | 'ARCHIVE'
  | 'CANDIDATE_GRID'
  | 'CELL_OF_POSITION'
  | 'CELLS_OF_UNIT'
  | 'CERTAINTY'
  | 'CLUES'
  | 'DIGIT_OF_TOKEN'
  | 'HAZARDS'
  | 'OPTIONS'
  | 'ORDER'
  | 'PARTIAL_DIGITS'
  | 'PERMUTATION_STARTS'
  | 'RANDOM_STATE'
  | 'REINFORCEMENT'
  | 'ROUND_GRID'
  | 'SWAP_GRID'
  | 'SWAP_POSITIONS';

/** The exports of `../kernel/index.ts`, where each is explained. */
export interface Kernel extends Record<Region, { value: number }> {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  prepareShape(size: number, boxRows: number): void;
  prepareEncoding(permutations: number, width: number, avoidClashes: boolean): void;
  prepareMembers(address: number, memberBytes: number, tokensAt: number): void;
  prepareScoring(firstUnit: number, endUnit: number, objective: number, dimensions: number): void;
  score(first: number, count: number): void;
  prepareLanes(): void;
  weighLanes(matrix: number, biasMass: number, walk: number): void;
  sampleLanes(parent: number, child: number, count: number, walk: number, cutPoints: number): void;
  sampleLong(
    parent: number,
    child: number,
    walk: number,
    cutPoints: number,
    matrix: number,
    biasMass: number,
  ): void;
  countMember(matrix: number, member: number, walk: number, amount: number): void;
  copyMember(from: number, to: number): void;
  takeSegment(keeper: number, child: number, from: number, to: number): void;
  repair(donor: number, child: number, start: number, from: number, to: number, end: number): void;
  shuffleOrder(count: number): void;
  sortByCost(count: number): void;
  rankByPareto(count: number, dimensions: number): number;
  resetArchive(capacity: number): void;
  offerToArchive(first: number, count: number): void;
  archiveSize(): number;
  prepareSwaps(count: number): void;
  recountBoard(): void;
  lastChange(): number;
  boardPenalty(): number;
  prepareScan(count: number, acrossBoxes: boolean): void;
  trySwaps(clock: number, most: number): number;
  applyLastTried(): number;
  loadPartial(): void;
  savePartial(): void;
  restorePartial(): void;
  placeDigit(cell: number, digit: number): void;
  fillSingles(): void;
  filledCells(): number;
  countOptions(): number;
  dealCandidates(): void;
  takeNewLow(): number;
  prepareFocused(eta: number): void;
  startFocused(): void;
  walkFocused(most: number): number;
  prepareTabu(randomTenure: number, tenurePerCell: number): void;
  clearWeights(): void;
  raiseWeights(chance: number): void;
  startRound(steps: number): void;
  walkTabu(most: number): number;
  isRoundOver(): number;
  fewestConflicts(): number;
  prepareBeliefs(): void;
  forgetBeliefs(): void;
  sweepBeliefs(heat: number, damping: number): void;
  readNextReplica(): number;
}

// Node's type definitions leave WebAssembly out.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

let compiled: object | undefined;

/** Each has its own memory. All share one compiled module. */
export function newKernel(): Kernel {
  compiled ??= new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve('#search.wasm')));
  return new WebAssembly.Instance(compiled).exports;
}
