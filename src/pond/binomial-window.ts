/** The Binomial(trials, success) probabilities that are above a floor, carried from one trial to the next. */
export class BinomialWindow {
  /** By number of successes. Only `low … high` are meaningful. */
  readonly weights: Float64Array;
  low = 0;
  high = 0;
  private success = 0.5;
  private failure = 0.5;
  private readonly floor: number;

  constructor(maxTrials: number, floor: number) {
    this.weights = new Float64Array(maxTrials + 2);
    this.floor = floor;
  }

  /** Walks outwards from the mode and then normalises, so no factorial or power can overflow. */
  reset(trials: number, success: number): void {
    const { weights, floor } = this;
    // These two add up to exactly 1, or the total would drift over thousands of trials.
    this.failure = 1 - success;
    this.success = 1 - this.failure;
    const odds = this.success / this.failure;
    let low = Math.min(trials, Math.floor((trials + 1) * success));
    let high = low;
    let total = 1;
    weights[low] = 1;
    for (; low > 0 && weights[low] > floor; low--) {
      weights[low - 1] = (weights[low] * low) / ((trials - low + 1) * odds);
      total += weights[low - 1];
    }
    for (; high < trials && weights[high] > floor; high++) {
      weights[high + 1] = (weights[high] * (trials - high) * odds) / (high + 1);
      total += weights[high + 1];
    }
    for (let k = low; k <= high; k++) weights[k] /= total;
    this.low = low;
    this.high = high;
  }

  /** Returns the mean of `values[successes + 1]`, then adds a trial by Pascal's rule, in the same pass. */
  averageAndAdvance(values: Float64Array): number {
    const { weights, success, failure, floor } = this;
    let { low, high } = this;
    let mean = 0;
    let carried = 0;
    for (let k = low; k <= high; k++) {
      const weight = weights[k];
      mean += weight * values[k + 1];
      weights[k] = weight * failure + carried;
      carried = weight * success;
    }
    if (carried > floor) weights[++high] = carried;
    while (weights[low] < floor) low++;
    this.low = low;
    this.high = high;
    return mean;
  }
}
