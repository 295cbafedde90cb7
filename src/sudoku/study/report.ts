import {
  type FriedmanTest,
  friedmanTest,
  type Outcome,
  type PairwiseTest,
  pairwiseTests,
  standing,
} from './comparisons.ts';
import { type Design, locate, trialsPerPuzzle } from './design.ts';
import { MeasureCollector, type Measures } from './measures.ts';
import { frontOf, type TrialRecord, traceOf } from './trials.ts';

export interface PuzzleReport {
  puzzle: string;
  clues: string;
  rating: number | null;
  algorithms: Measures[];
  pairwise: PairwiseTest[];
}

export interface Report {
  /** Only on the first page. */
  overall: { algorithms: Measures[]; friedman: FriedmanTest | null } | null;
  puzzles: PuzzleReport[];
  nextCursor: string | null;
}

/** Puzzles `first … end−1`. */
export interface ReportPage {
  first: number;
  end: number;
}

/** The most sets of measures on one page; 64 pairwise tests are about as long as one. */
const PAGE_CAPACITY = 2000;

export function reportPage(design: Design, first: number, limit: number): ReportPage {
  const { length } = design.algorithms;
  const fits = Math.floor(PAGE_CAPACITY / (length + length ** 2 / 128));
  return { first, end: Math.min(design.puzzles.length, first + Math.min(limit, fits)) };
}

/** The first page has the overall measures, and so reads every trial. */
export function trialsNeeded(design: Design, { first, end }: ReportPage): [first: number, end: number] {
  const perPuzzle = trialsPerPuzzle(design);
  return [first * perPuzzle, (first === 0 ? design.puzzles.length : end) * perPuzzle];
}

/** Makes one page of a report in a single pass over the finished trials, which must come in order. */
export class ReportBuilder {
  private readonly design: Design;
  private readonly page: ReportPage;
  private readonly overall: MeasureCollector[];
  private readonly standings: number[][] = [];
  private readonly puzzles: PuzzleReport[] = [];
  private current?: { puzzle: number; outcomes: Outcome[][]; collectors: MeasureCollector[] };

  constructor(design: Design, page: ReportPage) {
    this.design = design;
    this.page = page;
    this.overall = page.first === 0 ? this.newCollectors() : [];
  }

  add(record: TrialRecord): void {
    const { puzzle, algorithm } = locate(this.design, record.trial);
    if (this.current?.puzzle !== puzzle) {
      this.closePuzzle();
      const collectors = puzzle < this.page.end ? this.newCollectors() : [];
      this.current = { puzzle, outcomes: this.design.algorithms.map(() => []), collectors };
    }
    const { solved, evaluations, penalty } = record;
    const trace = traceOf(record);
    const front = frontOf(record);
    this.current.outcomes[algorithm].push({ solved, evaluations, penalty });
    this.current.collectors[algorithm]?.add(record, trace, front);
    this.overall[algorithm]?.add(record, trace, front);
  }

  finish(): Report {
    this.closePuzzle();
    const { design, page } = this;
    const algorithms = this.overall.map((collector) => collector.measures());
    return {
      overall: page.first === 0 ? { algorithms, friedman: friedmanTest(design, this.standings) } : null,
      puzzles: this.puzzles,
      nextCursor: page.end < design.puzzles.length ? String(page.end) : null,
    };
  }

  private newCollectors(): MeasureCollector[] {
    return this.design.algorithms.map((_, algorithm) => new MeasureCollector(this.design, algorithm));
  }

  private closePuzzle(): void {
    if (!this.current) return;
    const { outcomes, collectors } = this.current;
    if (outcomes.every((runs) => runs.length > 0)) this.standings.push(outcomes.map(standing));
    if (collectors.length === 0) return;
    const { id, puzzle, rating } = this.design.puzzles[this.current.puzzle];
    const algorithms = collectors.map((collector) => collector.measures());
    this.puzzles.push({
      puzzle: id,
      clues: puzzle,
      rating,
      algorithms,
      pairwise: pairwiseTests(this.design, outcomes),
    });
  }
}
