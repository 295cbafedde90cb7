// A plug-in for each way of going wrong. `fill` never solves the puzzles that it is used on.
const spin = () => {
  for (;;);
};

const ACTS = {
  'changes-clue': ({ evaluate, puzzle }, fill) => evaluate(fill().with(puzzle.clues.findIndex(Boolean), 0)),
  'hides-fault'({ evaluate }, fill) {
    try {
      evaluate([1, 2]);
    } catch {}
    try {
      evaluate(fill());
    } catch {}
  },
  throws() {
    throw new RangeError('out of\nideas');
  },
  exits: () => process.exit(3),
  'catches-all'({ evaluate }, fill) {
    for (;;) {
      try {
        evaluate(fill());
      } catch {}
    }
  },
  'falls-silent'({ evaluate }, fill) {
    for (let i = 0; i < 777; i++) evaluate(fill());
    spin();
  },
  spins: spin,
  floods({ evaluate }, fill) {
    for (;;) {
      console.log('x'.repeat(1000));
      evaluate(fill());
    }
  },
  'claims-solution': () => ({ solved: true, penalty: 0, evaluations: 1 }),
};

export default {
  name: 'rogue',
  parameters: { act: { type: 'choice', values: Object.keys(ACTS), default: 'throws' } },
  search: (context, { act }) => ACTS[act](context, () => context.puzzle.clues.map((clue) => clue || 1)),
};
