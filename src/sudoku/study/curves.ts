import { Frequencies, type Quartiles } from '../../statistics/frequencies.ts';

export interface CurvePoint {
  at: number;
  /** Of the runs' best penalties. */
  penalty: Quartiles;
  /** How many runs are solved by then. */
  solved: number;
}

/**
 * The progress of many runs at rising checkpoints of any measure. A run improves at few of them, so each
 * keeps only how it differs from the one before.
 */
export class Curves {
  private readonly checkpoints: { at: number; change: Frequencies; newlySolved: number }[];

  constructor(checkpoints: number[]) {
    this.checkpoints = checkpoints.map((at) => ({ at, change: new Frequencies(), newlySolved: 0 }));
  }

  /** Until its first improvement, a run counts as having that penalty. */
  add(trace: [at: number, penalty: number][], solvedAt: number | null): void {
    const { checkpoints } = this;
    for (let i = 0, latest = -1; i < checkpoints.length && latest + 1 < trace.length; i++) {
      const { at, change } = checkpoints[i];
      const before = latest;
      while (latest < 0 || (latest + 1 < trace.length && trace[latest + 1][0] <= at)) latest++;
      if (latest === before) continue;
      if (before >= 0) change.add(trace[before][1], -1);
      change.add(trace[latest][1]);
    }
    const reached = solvedAt !== null && checkpoints.find(({ at }) => at >= solvedAt);
    if (reached) reached.newlySolved++;
  }

  /** Empty without runs. */
  points(): CurvePoint[] {
    const penalties = new Frequencies();
    let solved = 0;
    return this.checkpoints.flatMap(({ at, change, newlySolved }) => {
      penalties.addAll(change);
      solved += newlySolved;
      const penalty = penalties.quartiles();
      return penalty ? [{ at, penalty, solved }] : [];
    });
  }
}
