import { BOX_OF, COLUMN_OF, type Grid, ROW_OF } from './grid.ts';

// Sudoku as exact cover: each of 729 placements meets four of 324 demands (its cell, and its digit in
// its row, column and box), and a solution meets every demand once.
const PLACEMENTS = 729;
const DEMANDS = 324;
const DEMANDS_OF = new Uint16Array(PLACEMENTS * 4);
const PLACEMENTS_OF = new Uint16Array(DEMANDS * 9);
{
  const listed = new Uint8Array(DEMANDS);
  for (let placement = 0; placement < PLACEMENTS; placement++) {
    const cell = Math.floor(placement / 9);
    const digit = placement % 9;
    const demands = [
      cell,
      81 + ROW_OF[cell] * 9 + digit,
      162 + COLUMN_OF[cell] * 9 + digit,
      243 + BOX_OF[cell] * 9 + digit,
    ];
    DEMANDS_OF.set(demands, placement * 4);
    for (const demand of demands) PLACEMENTS_OF[demand * 9 + listed[demand]++] = placement;
  }
}

/** Added to a met demand's count of open placements, which puts it out of the running. */
const MET = 64;
const FIRST_DEAD_END_LIMIT = 64;

export interface Solutions {
  count: 'none' | 'one' | 'many';
  /** The solution, or one of them. */
  solution: Grid | null;
}

/** The puzzle's clues must not clash. */
export function solve(puzzle: Grid): Solutions {
  const [first, second] = new ExactCover(puzzle).findTwo();
  return { count: second ? 'many' : first ? 'one' : 'none', solution: first ?? null };
}

/**
 * Plain backtracking hangs on a sparse grid with no solution: it meets the same small contradiction
 * under millions of unrelated guesses. So demands gain weight each time they fail, the search branches
 * where options are fewest for the weight (dom/wdeg; Boussemart et al. 2004), and it restarts with a
 * doubled allowance of dead ends. Soon the contradiction is at the top of the tree.
 */
class ExactCover {
  private readonly grid: Grid;
  private readonly closed = new Uint8Array(PLACEMENTS);
  private readonly open = new Uint8Array(DEMANDS).fill(9);
  private readonly weights = new Float64Array(DEMANDS).fill(1);
  private readonly trail = new Uint16Array(PLACEMENTS);
  private trailLength = 0;
  private deadEndsLeft = 0;
  private readonly found: Grid[] = [];

  constructor(puzzle: Grid) {
    this.grid = puzzle.slice();
    for (let cell = 0; cell < 81; cell++) if (puzzle[cell]) this.choose(cell * 9 + puzzle[cell] - 1);
  }

  findTwo(): Grid[] {
    for (let limit = FIRST_DEAD_END_LIMIT; ; limit *= 2) {
      this.deadEndsLeft = limit;
      this.search();
      if (this.deadEndsLeft > 0 || this.found.length === 2) return this.found;
    }
  }

  private search(): void {
    const demand = this.mostPressing();
    if (demand < 0) {
      if (!this.found[0]?.every((digit, cell) => digit === this.grid[cell]))
        this.found.push(this.grid.slice());
    } else if (this.open[demand] === 0) {
      this.weights[demand]++;
      this.deadEndsLeft--;
    } else {
      for (let i = demand * 9; i < demand * 9 + 9 && this.deadEndsLeft > 0 && this.found.length < 2; i++) {
        const placement = PLACEMENTS_OF[i];
        if (this.closed[placement]) continue;
        const mark = this.trailLength;
        this.choose(placement);
        this.search();
        this.undo(placement, mark);
      }
    }
  }

  /** A demand that cannot be met, else one that is forced, else the best to guess at; −1 when all are met. */
  private mostPressing(): number {
    let best = -1;
    let bestScore = Number.POSITIVE_INFINITY;
    for (let demand = 0; demand < DEMANDS; demand++) {
      const open = this.open[demand];
      if (open === 0) return demand;
      if (open >= MET || bestScore === 0) continue;
      const score = (open - 1) / this.weights[demand];
      if (score < bestScore) [best, bestScore] = [demand, score];
    }
    return best;
  }

  private choose(placement: number): void {
    this.grid[Math.floor(placement / 9)] = (placement % 9) + 1;
    for (let d = placement * 4; d < placement * 4 + 4; d++) {
      const demand = DEMANDS_OF[d];
      this.open[demand] += MET;
      for (let i = demand * 9; i < demand * 9 + 9; i++) {
        const rival = PLACEMENTS_OF[i];
        if (this.closed[rival]) continue;
        this.closed[rival] = 1;
        this.trail[this.trailLength++] = rival;
        this.adjust(rival, -1);
      }
    }
  }

  private undo(placement: number, mark: number): void {
    while (this.trailLength > mark) {
      const rival = this.trail[--this.trailLength];
      this.closed[rival] = 0;
      this.adjust(rival, 1);
    }
    this.adjust(placement, -MET);
  }

  private adjust(placement: number, change: number): void {
    for (let d = placement * 4; d < placement * 4 + 4; d++) this.open[DEMANDS_OF[d]] += change;
  }
}
