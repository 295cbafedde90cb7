// A plug-in that does what the built-in `annealing` does: it goes round a shuffled cycle of swaps within boxes,
// at that search's temperature, and makes those that Metropolis's rule lets through.
const DUPLICATE = 100_000;

export default {
  name: 'swapper',
  search({ puzzle: { size, clues, groups }, random, board }) {
    const grid = [...clues];
    const swaps = [];
    for (const box of groups.slice(2 * size)) {
      const blanks = box.filter((cell) => clues[cell] === 0);
      const missing = box.map((_, i) => i + 1).filter((digit) => box.every((cell) => clues[cell] !== digit));
      random.shuffle(missing);
      for (const a of blanks) {
        grid[a] = missing.pop();
        for (const b of blanks) if (a < b) swaps.push((a << 16) | b);
      }
    }
    const cycle = Int32Array.from(random.shuffle(swaps));
    const temperature = (DUPLICATE * 0.385) / (size / 9) ** 0.45;
    const thresholds = Int32Array.from({ length: 4096 }, () => -temperature * Math.log(1 - random.unit()));
    const state = board(grid);
    for (;;) round(state, cycle, thresholds, random.below(thresholds.length));
  },
};

function round(state, cycle, thresholds, start) {
  for (let i = 0; i < cycle.length; i++) {
    if (state.trySwap(cycle[i] >> 16, cycle[i] & 0xffff) <= thresholds[(start + i) & 4095]) state.accept();
  }
}
