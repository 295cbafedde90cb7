import { MessageChannel } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { QuickPool, Weight } from '../../workers/quick-pool.ts';
import type { Opening, ReportTask, WrittenReport } from '../../workers/tasks/reports.ts';
import type { Database } from '../store/database.ts';
import type { ExperimentStore, StoredExperiment } from '../store/experiments.ts';
import { findFinished, streamPackedTrials } from '../store/trials.ts';
import { trialsNeeded } from '../sudoku/study/report.ts';
import { SharedWork } from './shared-work.ts';
import { stateOf } from './views.ts';

interface Parts {
  database: Database;
  store: ExperimentStore;
  quick: QuickPool;
}

export type ReportOrder = Omit<ReportTask, 'feed'> & { row: StoredExperiment };

const KEPT_PAGE_BYTES = 64 * 1024 * 1024;
const KEPT_OVERALL_CHARACTERS = 16_000_000;
/** Trials times the length of a grid: 20,000 trials at 9×9. A report that reads more is long work. */
const MAX_HEAVY_READING = 20_000 * 81;

/** Has a thread write pages of reports. An experiment that has ended never changes, so what is made of it is kept. */
export class Reports {
  private readonly parts: Parts;
  private readonly underWay = new SharedWork<Uint8Array>();
  private readonly pages = new LRUCache<string, Uint8Array>({
    max: 2000,
    maxSize: KEPT_PAGE_BYTES,
    sizeCalculation: ({ length }): number => length + 1,
  });
  /** Apart from the pages: each costs a reading of every trial, and serves all formats and page sizes. */
  private readonly overalls = new LRUCache<string, string>({
    maxSize: KEPT_OVERALL_CHARACTERS,
    sizeCalculation: ({ length }): number => length,
  });

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** While an experiment runs, a caller may be handed a page that was begun a little earlier for another. */
  async write(order: ReportOrder, signal: AbortSignal): Promise<Uint8Array> {
    const { row, design: _, ...choices } = order;
    const key = `${stateKey(row)} ${JSON.stringify(choices)}`;
    return (
      this.pages.get(key) ??
      this.underWay.join(key, signal, async (stop) => {
        const { body, overall } = await this.compute(order, stop);
        if (row.finishedAt !== null) {
          this.pages.set(key, body);
          if (overall) this.overalls.set(stateKey(row), overall);
        }
        return body;
      })
    );
  }

  private async compute(order: ReportOrder, signal: AbortSignal): Promise<WrittenReport> {
    const { row, ...task } = order;
    const answers = this.answers(order);
    const { port1: asked, port2: feed } = new MessageChannel();
    const readFailure = new AbortController();
    asked.on('message', () =>
      answers.next().then(
        ({ value }) => asked.postMessage(value ?? null),
        (error) => readFailure.abort(error),
      ),
    );
    try {
      const written = await this.parts.quick.run(
        'reports.write',
        { ...task, feed },
        {
          weight: this.weigh(order),
          signal: AbortSignal.any([signal, readFailure.signal]),
          transfer: [feed],
        },
      );
      // A deletion under way would have left trials out.
      await this.parts.store.get(row.owner, row.id);
      return written;
    } finally {
      asked.close();
    }
  }

  private weigh(order: ReportOrder): Weight {
    const [first, end] = this.reading(order).range;
    const grid = Math.max(...order.design.puzzles.map(({ puzzle }) => puzzle.length));
    return Math.min(order.row.completed, end - first) * grid > MAX_HEAVY_READING ? 'long' : 'heavy';
  }

  private reading({ row, design, page }: ReportOrder): { overall?: string; range: [number, number] } {
    const overall = page.first === 0 ? this.overalls.get(stateKey(row)) : undefined;
    return { overall, range: trialsNeeded(design, { page, overall: page.first === 0 && !overall }) };
  }

  private async *answers(order: ReportOrder): AsyncGenerator<Opening | string> {
    const { database, store } = this.parts;
    const { overall, range } = this.reading(order);
    const row = await store.get(order.row.owner, order.row.id);
    const { id, status, progress, engineVersion } = stateOf(row);
    const finished = await findFinished(database, row, range);
    yield { heading: { id, status, progress, engineVersion }, finished, overall };
    yield* streamPackedTrials(database, row.key, range);
  }
}

function stateKey({ id, status }: StoredExperiment): string {
  return `${id} ${status}`;
}
