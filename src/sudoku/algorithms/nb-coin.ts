import { defineAlgorithm } from '../search/algorithm.ts';
import { COINCIDENCE_TUNING, Coincidence, coincidenceParameters } from '../search/coincidence.ts';

export default defineAlgorithm({
  description:
    'Node-based coincidence algorithm: learns a position × token matrix from its best and its worst members.',
  reference: 'Wattanapornprom & Chongstitvatana, IEICE 2013',
  usesPopulation: true,
  parameters: coincidenceParameters({
    learningRate: 0.08,
    rewardShare: 0.1,
    punishmentShare: 0.1,
    floor: 0.01,
  }),
  patience: 10,
  tuning: COINCIDENCE_TUNING,
  create: (context, params) => new Coincidence(context, params, 'shuffled-nodes'),
});
