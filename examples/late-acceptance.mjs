// puzzle-lab --plugin late-acceptance.mjs
export default {
  name: 'late-acceptance',
  description: 'Swaps two blanks of a box, unless that is worse than both now and some steps ago.',
  reference: 'Burke and Bykov, 2017',
  parameters: {
    history: { type: 'integer', min: 1, max: 100_000, default: 100, description: 'How many steps ago.' },
    patience: { type: 'integer', min: 1, default: 3000, description: 'Steps without gain before a restart.' },
  },
  search({ puzzle: { size, clues, groups }, random, board }, { history, patience }) {
    const digits = Array.from({ length: size }, (_, i) => i + 1);
    const boxes = groups.slice(2 * size);
    const blanksOf = boxes.map((box) => box.filter((cell) => clues[cell] === 0));
    const swappable = blanksOf.filter((blanks) => blanks.length > 1);
    // The lab ends this loop, by throwing from the call that solves the puzzle or reaches a limit.
    for (;;) {
      const grid = [...clues];
      boxes.forEach((box, i) => {
        const missing = random.shuffle(digits.filter((digit) => box.every((cell) => clues[cell] !== digit)));
        for (const cell of blanksOf[i]) grid[cell] = missing.pop();
      });
      const state = board(grid);
      const past = new Array(history).fill(state.cost);
      for (let step = 0, lastGain = 0; step - lastGain < patience; step++) {
        const blanks = swappable[random.below(swappable.length)];
        const first = random.below(blanks.length);
        const second = (first + 1 + random.below(blanks.length - 1)) % blanks.length;
        const change = state.trySwap(blanks[first], blanks[second]);
        if (change <= 0 || state.cost + change <= past[step % history]) state.accept();
        if (change < 0) lastGain = step;
        past[step % history] = state.cost;
      }
    }
  },
};
