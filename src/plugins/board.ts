import { type Grid, shapeOfGrid } from '../sudoku/grid.ts';
import { EXCESS_WEIGHT, INVALID_WEIGHT, SQUARED_WEIGHT } from '../sudoku/kernel/penalty.ts';
import { measure } from '../sudoku/metrics.ts';
import { cellName } from '../sudoku/shape.ts';
import { PluginFault, shown } from './fault.ts';
import { isDigit } from './grids.ts';
import type { Meter } from './meter.ts';
import type { Board } from './types.ts';

// A move's whole effect is one sum of table entries. From the lowest bit up, that sum holds the change in:
// the duplicate excess (4 bits), the units at the worst excess (4 bits), those above it (4 bits), and the
// penalty without its excess and worst unit. `BIAS` keeps the low fields from borrowing.
const [AT_WORST, ABOVE_WORST, LESSER] = [4, 8, 12];
const BIAS = 8 + (8 << AT_WORST);
/** By how often a unit has a digit: what one more of it adds. */
const ADDING = Int32Array.from({ length: 66 }, (_, count) =>
  count === 0 ? 0 : 1 + ((SQUARED_WEIGHT * (2 * count - 1)) << LESSER),
);
const NO_MOVE = -1;

/** What all boards of a trial share. */
export class BoardRules {
  readonly clues: Grid;
  readonly meter: Meter;
  readonly byPenalty: boolean;
  /** By cell, a byte each: its row, its column and its box, numbered as units. 0 for a clue. */
  readonly unitsOf: Int32Array;

  constructor(clues: Grid, meter: Meter, byPenalty: boolean) {
    const { size, rowOf, columnOf, boxOf } = shapeOfGrid(clues);
    this.clues = clues;
    this.meter = meter;
    this.byPenalty = byPenalty;
    this.unitsOf = new Int32Array(clues.length);
    for (let cell = 0; cell < clues.length; cell++) {
      if (clues[cell] === 0)
        this.unitsOf[cell] = rowOf[cell] | ((size + columnOf[cell]) << 8) | ((2 * size + boxOf[cell]) << 16);
    }
  }
}

/** Knows the exact penalty after any move without making it. Its state is out of the plug-in's reach. */
export class IncrementalBoard implements Board {
  readonly #rules: BoardRules;
  readonly #meter: Meter;
  readonly #unitsOf: Int32Array;
  readonly #size: number;
  readonly #byPenalty: boolean;
  readonly #digits: Grid;
  readonly #shown: number[];
  /** At `unit × (size + 1) + digit`. */
  readonly #counts: Uint8Array;
  readonly #excessOf: Uint8Array;
  /** By a unit's excess: its part of the sum. It depends on the worst excess. */
  readonly #levels: Int32Array;
  #worst = 0;
  #atWorst = 0;
  #excess = 0;
  #penalty = 0;
  // The move last tried: `first` gets `digit`, and in a swap `second` gets that of `first`.
  #first = NO_MOVE;
  #second = NO_MOVE;
  #digit = 0;
  #sum = 0;

  /** One evaluation. `digits` has been checked, and becomes the board's own. */
  constructor(rules: BoardRules, digits: Grid) {
    const { size, units } = shapeOfGrid(digits);
    this.#rules = rules;
    this.#meter = rules.meter;
    this.#unitsOf = rules.unitsOf;
    this.#size = size;
    this.#byPenalty = rules.byPenalty;
    this.#digits = digits;
    this.#shown = [...digits];
    this.#counts = new Uint8Array(3 * size * (size + 1));
    this.#excessOf = new Uint8Array(3 * size);
    this.#levels = new Int32Array(size + 1);
    for (let unit = 0, at = 0; unit < 3 * size; unit++) {
      for (const end = at + size; at < end; at++)
        if (this.#counts[unit * (size + 1) + digits[units[at]]]++ > 0) this.#excessOf[unit]++;
    }
    const { penalty, duplicateExcess, worstGroup } = measure(digits);
    this.#penalty = penalty;
    this.#excess = duplicateExcess;
    this.#setWorst(worstGroup);
    if (this.#meter.charge(penalty)) this.#settle(penalty);
  }

  get grid(): readonly number[] {
    return this.#shown;
  }

  get cost(): number {
    return this.#byPenalty ? this.#penalty : this.#excess;
  }

  trySet(cell: number, digit: number): number {
    const units = this.#unitsOf[cell];
    if (!(units > 0 && isDigit(digit, this.#size))) this.#refuse('trySet', [cell], digit);
    const old = this.#digits[cell];
    let sum = BIAS;
    if (old !== digit)
      for (let shift = 0; shift < 24; shift += 8) sum += this.#replacing((units >> shift) & 255, old, digit);
    return this.#tried(cell, NO_MOVE, digit, sum);
  }

  trySwap(a: number, b: number): number {
    const unitsA = this.#unitsOf[a];
    const unitsB = this.#unitsOf[b];
    if (!(unitsA > 0 && unitsB > 0)) this.#refuse('trySwap', [a, b]);
    const digitA = this.#digits[a];
    const digitB = this.#digits[b];
    let sum = BIAS;
    if (digitA !== digitB) {
      for (let shift = 0; shift < 24; shift += 8) {
        const unitA = (unitsA >> shift) & 255;
        const unitB = (unitsB >> shift) & 255;
        if (unitA !== unitB)
          sum += this.#replacing(unitA, digitA, digitB) + this.#replacing(unitB, digitB, digitA);
      }
    }
    return this.#tried(a, b, digitB, sum);
  }

  accept(): void {
    const first = this.#first;
    if (first === NO_MOVE)
      this.#meter.refuse(new PluginFault('accept() needs a trySet or a trySwap before it'));
    const sum = this.#sum;
    const worstChange = this.#worstChange(sum);
    if (this.#second !== NO_MOVE) this.#place(this.#second, this.#digits[first]);
    this.#place(first, this.#digit);
    this.#first = NO_MOVE;
    this.#excess += excessChange(sum);
    this.#penalty += EXCESS_WEIGHT * excessChange(sum) + (sum >> LESSER) + worstChange;
    if (worstChange === 0) this.#atWorst += ((sum >> AT_WORST) & 15) - 8;
    else this.#setWorst(this.#worst + worstChange);
  }

  #replacing(unit: number, from: number, to: number): number {
    const counts = this.#counts;
    const levels = this.#levels;
    const row = unit * (this.#size + 1);
    const change = ADDING[counts[row + to]] - ADDING[counts[row + from] - 1];
    const excess = this.#excessOf[unit];
    return change + levels[excess + ((change << 28) >> 28)] - levels[excess];
  }

  /** No unit's excess moves by more than one, so neither does the worst. */
  #worstChange(sum: number): number {
    if ((sum & (15 << ABOVE_WORST)) !== 0) return 1;
    return this.#atWorst + ((sum >> AT_WORST) & 15) === 8 ? -1 : 0;
  }

  #tried(first: number, second: number, digit: number, sum: number): number {
    this.#first = first;
    this.#second = second;
    this.#digit = digit;
    this.#sum = sum;
    const change = EXCESS_WEIGHT * excessChange(sum) + (sum >> LESSER) + this.#worstChange(sum);
    if (this.#meter.charge(this.#penalty + change)) this.#settle(this.#penalty + change);
    return this.#byPenalty ? change : excessChange(sum);
  }

  #settle(penalty: number): void {
    this.#meter.settle(penalty, (grid) => {
      grid.set(this.#digits);
      if (this.#second !== NO_MOVE) grid[this.#second] = grid[this.#first];
      if (this.#first !== NO_MOVE) grid[this.#first] = this.#digit;
    });
  }

  #place(cell: number, digit: number): void {
    const counts = this.#counts;
    const old = this.#digits[cell];
    this.#digits[cell] = digit;
    this.#shown[cell] = digit;
    for (let units = this.#unitsOf[cell], kind = 0; kind < 3; kind++, units >>= 8) {
      const unit = units & 255;
      const row = unit * (this.#size + 1);
      const left = --counts[row + old];
      const found = counts[row + digit]++;
      this.#excessOf[unit] += (ADDING[found] & 1) - (ADDING[left] & 1);
    }
  }

  #setWorst(worst: number): void {
    this.#worst = worst;
    this.#atWorst = 0;
    for (let unit = 0; unit < this.#excessOf.length; unit++)
      if (this.#excessOf[unit] === worst) this.#atWorst++;
    for (let excess = 0; excess <= Math.min(worst + 1, this.#size); excess++) {
      const rank = excess > worst ? 1 << ABOVE_WORST : excess === worst ? 1 << AT_WORST : 0;
      this.#levels[excess] = rank + (excess > 0 ? INVALID_WEIGHT << LESSER : 0);
    }
  }

  #refuse(call: string, cells: unknown[], digit?: unknown): never {
    const { clues } = this.#rules;
    const shape = shapeOfGrid(clues);
    const [cell] = cells.filter((it) => !(this.#unitsOf[it as number] > 0)) as number[];
    const given = `${call}(${[...cells, ...(call === 'trySet' ? [digit] : [])].map(shown).join(', ')})`;
    const fault =
      clues[cell] > 0
        ? `would change the clue at ${cellName(shape, cell)}`
        : `needs cells from 0 to ${shape.cells - 1}${call === 'trySet' ? `, and a digit from 1 to ${shape.size}` : ''}`;
    return this.#meter.refuse(new PluginFault(`${given} ${fault}`));
  }
}

function excessChange(sum: number): number {
  return (sum & 15) - 8;
}
