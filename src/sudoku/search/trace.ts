/** `[evaluations, penalty]` at each improvement of the best board. */
export type Trace = [evaluations: number, penalty: number][];

export const MAX_TRACE_LENGTH = 256;

/** The evaluation counts at which curves are reported: round numbers, ten to a decade, and the budget. */
export function checkpointsUpTo(budget: number): number[] {
  const checkpoints: number[] = [];
  for (let decade = 1; decade < budget; decade *= 10) {
    for (const tenths of [10, 12, 15, 20, 25, 30, 40, 50, 60, 80]) {
      const checkpoint = (decade * tenths) / 10;
      if (Number.isInteger(checkpoint) && checkpoint < budget) checkpoints.push(checkpoint);
    }
  }
  return [...checkpoints, budget];
}

/** Keeps only the last improvement before each checkpoint, which leaves the curve at the checkpoints exact. */
export function thinned(trace: Trace, budget: number): Trace {
  const checkpoints = checkpointsUpTo(budget);
  const interval = (index: number): number =>
    checkpoints.findIndex((checkpoint) => checkpoint >= trace[index][0]);
  return trace.filter((_, i) => i === trace.length - 1 || interval(i) !== interval(i + 1));
}
