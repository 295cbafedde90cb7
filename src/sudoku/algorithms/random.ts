import { z } from 'zod';
import { defineAlgorithm } from '../search/algorithm.ts';

export default defineAlgorithm({
  description: 'Uniform sampling: the control.',
  reference: null,
  usesPopulation: true,
  parameters: z.strictObject({}),
  patience: 0,
  tuning: {},
  create: ({ population, evaluator }) => ({
    start(): void {},
    step(): void {
      population.randomiseOffspring();
      if (evaluator.scoreOffspring(population)) population.keepOffspring();
    },
  }),
});
