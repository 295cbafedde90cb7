import { decode, type Encoding } from '../encoding.ts';
import type { Grid } from '../grid.ts';
import { excessIn } from '../metrics.ts';
import { kernel } from './kernel.ts';
import { offsetOf, type Population, penaltyOfMember, tokens } from './population.ts';
import { MAX_TRACE_LENGTH, type Trace, thinned } from './trace.ts';

/** Above every real penalty, and still a small integer to V8. */
const NO_PENALTY = 1_000_000_000;

/** Counts the budget, keeps the best board and its trace, and ends the search at a solution. */
export class Evaluator {
  readonly bestGrid: Grid;
  trace: Trace = [];
  private spent = 0;
  /** The budget, or the evaluation that found the solution. */
  private limit: number;
  private bestPenalty = NO_PENALTY;
  private bestSinceRestart = NO_PENALTY;
  private lastImprovement = 0;
  private readonly encoding: Encoding;
  private readonly archiving: boolean;

  constructor(encoding: Encoding, budget: number, archiveSize: number) {
    this.encoding = encoding;
    this.limit = budget;
    this.bestGrid = encoding.clues.slice();
    this.archiving = archiveSize > 0;
    kernel.resetArchive(archiveSize);
  }

  get used(): number {
    return this.spent;
  }

  get remaining(): number {
    return this.limit - this.spent;
  }

  get done(): boolean {
    return this.spent >= this.limit;
  }

  /** Evaluations since the best penalty of this restart last fell. */
  get stalledFor(): number {
    return this.spent - this.lastImprovement;
  }

  noteRestart(): void {
    this.bestSinceRestart = NO_PENALTY;
  }

  /** Scores the offspring, in order. False if the search ended before all could be used. */
  scoreOffspring(population: Population): boolean {
    const first = population.size;
    const before = this.spent;
    const count = Math.min(first, this.limit - before);
    kernel.score(first, count);
    for (let member = first; member < first + count && this.take(); member++) {
      if (this.isRecord(penaltyOfMember(member)))
        decode(this.encoding, tokens, offsetOf(member), this.bestGrid);
    }
    if (this.archiving) kernel.offerToArchive(first, this.spent - before);
    return this.spent - before === first && this.bestPenalty > 0;
  }

  /** For algorithms that score boards their own way: pays for evaluations, or says that the search is over. */
  take(count = 1): boolean {
    if (count > this.remaining) return false;
    this.spent += count;
    return true;
  }

  /** Whether a board with this duplicate excess might be an improvement, and so is worth scoring in full. */
  wants(duplicateExcess: number): boolean {
    return duplicateExcess <= excessIn(this.bestSinceRestart);
  }

  /** Reports the board of the evaluation last taken. */
  offer(grid: Grid, penalty: number): void {
    if (this.isRecord(penalty)) this.bestGrid.set(grid);
  }

  private isRecord(penalty: number): boolean {
    if (penalty >= this.bestSinceRestart) return false;
    this.bestSinceRestart = penalty;
    this.lastImprovement = this.spent;
    if (penalty >= this.bestPenalty) return false;
    this.bestPenalty = penalty;
    if (this.trace.length === MAX_TRACE_LENGTH) this.trace = thinned(this.trace, this.limit);
    this.trace.push([this.spent, penalty]);
    if (penalty === 0) this.limit = this.spent;
    return true;
  }
}
