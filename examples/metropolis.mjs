// puzzle-lab --plugin metropolis.mjs
export default {
  name: 'metropolis',
  description: 'Swaps two blanks of a box, at a fixed temperature. Written in Python.',
  parameters: {
    temperature: { type: 'number', min: 0.01, max: 10, default: 0.4, description: 'In duplicates.' },
  },
  command: ['python3', 'metropolis.py'],
};
