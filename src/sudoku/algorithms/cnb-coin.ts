import { defineAlgorithm } from '../search/algorithm.ts';
import { COINCIDENCE_TUNING, Coincidence, coincidenceParameters } from '../search/coincidence.ts';

export default defineAlgorithm({
  description: 'The node-based coincidence algorithm, filling positions in order instead of at random.',
  reference: 'WarinWatt/COINCIDENCE_algorithms_suite',
  usesPopulation: true,
  parameters: coincidenceParameters({
    learningRate: 0.05,
    rewardShare: 0.25,
    punishmentShare: 0.25,
    floor: 0.03,
  }),
  patience: 40,
  tuning: COINCIDENCE_TUNING,
  create: (context, params) => new Coincidence(context, params, 'ordered-nodes'),
});
