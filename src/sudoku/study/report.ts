import { sizeOfText } from '../grid.ts';
import {
  type FriedmanTest,
  friedmanTest,
  type PairwiseTest,
  pairwiseTests,
  standing,
} from './comparisons.ts';
import { type Design, locate, trialsPerPuzzle } from './design.ts';
import { type Finished, isFinishedByAll } from './finished.ts';
import { type Draft, MeasureCollector, type Measures, withIntervals } from './measures.ts';
import type { Observation } from './observation.ts';

export interface PuzzleReport {
  puzzle: string;
  size: number;
  clues: string;
  rating: number | null;
  algorithms: Measures[];
  pairwise: PairwiseTest[];
}

export interface Overall {
  /** The runs that every algorithm has finished, and the puzzles that they are on. */
  pooled: { runs: number; puzzles: number };
  algorithms: Measures[];
  friedman: FriedmanTest | null;
}

export interface Report {
  /** Only on the first page. */
  overall: Overall | null;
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

/** What one pass over the trials is to measure. */
export interface ReportScope {
  page: ReportPage;
  /** The overall part takes every trial, so it is worth keeping for other pages and formats. */
  overall: boolean;
}

export function trialsNeeded(design: Design, { page, overall }: ReportScope): [first: number, end: number] {
  const perPuzzle = trialsPerPuzzle(design);
  return overall ? [0, design.puzzles.length * perPuzzle] : [page.first * perPuzzle, page.end * perPuzzle];
}

/** Makes one page of a report in a single pass over the finished trials, which must come in order. */
export class ReportBuilder {
  private readonly design: Design;
  private readonly page: ReportPage;
  private readonly finished: Finished;
  /** Every collector gets the same runs of the same puzzles, so their outcomes line up. */
  private readonly pool?: MeasureCollector[];
  /** Where each pooled puzzle lies in those outcomes. */
  private readonly pooledPuzzles: [first: number, end: number][] = [];
  private readonly puzzles: { puzzle: number; drafts: Draft[] }[] = [];
  private current?: { puzzle: number; isPooled: boolean[]; collectors?: MeasureCollector[] };

  constructor(design: Design, { page, overall }: ReportScope, finished: Finished) {
    this.design = design;
    this.page = page;
    this.finished = finished;
    if (overall) this.pool = this.newCollectors();
  }

  add(observation: Observation): void {
    const { trial } = observation.score;
    if (!this.finished[trial]) return;
    const { puzzle, algorithm, run } = locate(this.design, trial);
    if (this.current?.puzzle !== puzzle) {
      this.closePuzzle();
      const isOnPage = puzzle >= this.page.first && puzzle < this.page.end;
      const isPooled = isFinishedByAll(this.design, this.finished, puzzle);
      this.current = { puzzle, isPooled, collectors: isOnPage ? this.newCollectors() : undefined };
    }
    this.current.collectors?.[algorithm].add(observation);
    if (this.current.isPooled[run - 1]) this.pool?.[algorithm].add(observation);
  }

  finish(): Report {
    this.closePuzzle();
    const { design, page, pool } = this;
    const tables = this.puzzles.map(({ drafts }) => drafts);
    if (pool) tables.push(pool.map((collector) => collector.draft()));
    const measures = withIntervals(design, tables);
    return {
      overall: pool ? this.overall(pool, measures[measures.length - 1]) : null,
      puzzles: this.puzzles.map(({ puzzle, drafts }, i) => {
        const { id, puzzle: clues, rating } = design.puzzles[puzzle];
        const outcomes = drafts.map((draft) => draft.outcomes);
        return {
          puzzle: id,
          size: sizeOfText(clues),
          clues,
          rating,
          algorithms: measures[i],
          pairwise: pairwiseTests(design, outcomes),
        };
      }),
      nextCursor: page.end < design.puzzles.length ? String(page.end) : null,
    };
  }

  private overall(pool: MeasureCollector[], algorithms: Measures[]): Overall {
    const standings = this.pooledPuzzles.map((runs) => pool.map(({ outcomes }) => standing(outcomes, runs)));
    return {
      pooled: { runs: algorithms[0].runs, puzzles: standings.length },
      algorithms,
      friedman: friedmanTest(this.design, standings),
    };
  }

  private newCollectors(): MeasureCollector[] {
    return this.design.algorithms.map((_, algorithm) => new MeasureCollector(this.design, algorithm));
  }

  private closePuzzle(): void {
    if (!this.current) return;
    const { puzzle, collectors } = this.current;
    if (collectors) this.puzzles.push({ puzzle, drafts: collectors.map((collector) => collector.draft()) });
    const first = this.pooledPuzzles.at(-1)?.[1] ?? 0;
    const end = this.pool?.[0].outcomes.solved.length ?? 0;
    if (end > first) this.pooledPuzzles.push([first, end]);
  }
}
