import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Rng } from '../../random/rng.ts';
import type { Encoding } from '../encoding.ts';
import { GROUPS } from '../grid.ts';
import { MAX_POPULATION, MEMBER_BYTES, VECTOR_AT } from '../kernel/layout.ts';
import { componentsOf, OBJECTIVES, type ObjectiveName } from '../objectives.ts';

type Region =
  | 'ALLOWED_DIGITS'
  | 'ARCHIVE'
  | 'CELL_OF_POSITION'
  | 'CELLS_OF_UNIT'
  | 'CLUES'
  | 'DIGIT_OF_TOKEN'
  | 'GROUP_STARTS'
  | 'HAZARDS'
  | 'MEMBERS'
  | 'SWAP_GRID'
  | 'SWAP_POSITIONS'
  | 'ORDER'
  | 'RANDOM_STATE'
  | 'WEIGHTS';

/** The exports of `../kernel/index.ts`, where each is explained. */
interface Kernel extends Record<Region, { value: number }> {
  memory: { buffer: ArrayBuffer };
  prepareScoring(groups: number, units: number, objective: number, dimensions: number): void;
  score(first: number, count: number): void;
  prepareSampling(groups: number, width: number, avoidClashes: boolean): void;
  sample(count: number, walk: number, cutPoints: number): void;
  copyMember(from: number, to: number): void;
  shuffleOrder(count: number): void;
  sortByCost(count: number): void;
  rankByPareto(count: number, dimensions: number): number;
  resetArchive(capacity: number): void;
  offerToArchive(first: number, count: number): void;
  archiveSize(): number;
  prepareSwaps(count: number): void;
  recountBoard(): void;
  boardPenalty(): number;
  applySwap(swap: number): number;
  prepareScan(count: number, acrossBoxes: boolean, avoidClashes: boolean): void;
  trySwaps(clock: number, most: number): number;
  lastTried(): number;
}

// Node's type definitions leave WebAssembly out.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

const binary = readFileSync(createRequire(import.meta.url).resolve('#search.wasm'));

/** Each thread has one kernel, with fixed memory. So a thread runs one search at a time, from start to end. */
export const kernel: Kernel = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;

const { buffer } = kernel.memory;
const bytesAt = (region: Region): Uint8Array => new Uint8Array(buffer, kernel[region].value);

/** Member `i` starts at `i * MEMBER_BYTES`, with its token for each position. */
export const memberBytes = bytesAt('MEMBERS');
export const memberWords = new Int32Array(buffer, kernel.MEMBERS.value);
export const archiveBytes = bytesAt('ARCHIVE');
export const order = new Uint16Array(buffer, kernel.ORDER.value, 2 * MAX_POPULATION);
export const weights = new Float32Array(buffer, kernel.WEIGHTS.value, 81 * 81);
export const swapGrid = bytesAt('SWAP_GRID').subarray(0, 81);
export const swapPositions = new Uint16Array(buffer, kernel.SWAP_POSITIONS.value);
export const hazards = new Float32Array(buffer, kernel.HAZARDS.value);

const clues = bytesAt('CLUES');
const cells = bytesAt('CELL_OF_POSITION');
const digits = bytesAt('DIGIT_OF_TOKEN');
const groupStarts = bytesAt('GROUP_STARTS');
const allowed = new Uint16Array(buffer, kernel.ALLOWED_DIGITS.value, 81);
const randomState = new Int32Array(buffer, kernel.RANDOM_STATE.value, 16);
bytesAt('CELLS_OF_UNIT').set(GROUPS);

/** Hands the kernel to a new search, leaving nothing of the last one in its first `members` members. */
export function loadProblem(encoding: Encoding, objective: ObjectiveName, members: number): void {
  clues.set(encoding.clues);
  cells.set(encoding.cells);
  digits.set(encoding.digits);
  groupStarts.set(encoding.groupStarts);
  allowed.set(encoding.allowed);
  memberBytes.fill(0, 0, members * MEMBER_BYTES);
  const groups = encoding.groupStarts.length - 1;
  const dimensions = componentsOf(objective, encoding.name).length;
  kernel.prepareScoring(groups, encoding.name === 'block' ? 18 : 27, OBJECTIVES[objective].code, dimensions);
  kernel.prepareSampling(groups, encoding.width, encoding.avoidsClashes);
}

export function seedKernel(rng: Rng): void {
  for (let i = 0; i < randomState.length; i++) randomState[i] = rng.int32();
}

/** The objective vector of the record that starts at `offset`. */
export function vectorAt(records: Uint8Array, offset: number, dimensions: number): number[] {
  return Array.from(new Uint16Array(buffer, records.byteOffset + offset + VECTOR_AT, dimensions));
}
