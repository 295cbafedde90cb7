import { defineAlgorithm } from '../search/algorithm.ts';
import { COINCIDENCE_TUNING, Coincidence, coincidenceParameters } from '../search/coincidence.ts';

export default defineAlgorithm({
  description: 'The node-based coincidence algorithm, filling positions in order instead of at random.',
  reference: 'WarinWatt/COINCIDENCE_algorithms_suite',
  usesPopulation: true,
  parameters: coincidenceParameters({
    learningRate: 0.08,
    rewardShare: 0.25,
    punishmentShare: 0.35,
    floor: 0.01,
  }),
  patience: 160,
  tuning: COINCIDENCE_TUNING,
  create: (context, params) => new Coincidence(context, params, 'ordered-nodes'),
});
