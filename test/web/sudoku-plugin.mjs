export default {
  name: 'quitter',
  description: 'Scores one board, and gives up.',
  parameters: {
    noise: { type: 'number', min: 0, max: 1, default: 0.5 },
    digit: { type: 'integer', min: 1, max: 4, default: 1 },
    eager: { type: 'boolean', default: true },
    mood: { type: 'choice', values: ['calm', 'wild', 'true'], default: 'calm' },
  },
  search({ puzzle, evaluate }, { digit }) {
    evaluate(puzzle.clues.map((clue) => clue || digit));
  },
};
