import { defineAlgorithm } from '../search/algorithm.ts';
import { COINCIDENCE_TUNING, Coincidence, coincidenceParameters } from '../search/coincidence.ts';

export default defineAlgorithm({
  description:
    'Node-based coincidence algorithm: learns a position × token matrix from its best and its worst members.',
  reference: 'Wattanapornprom & Chongstitvatana, IEICE 2013',
  usesPopulation: true,
  parameters: coincidenceParameters({
    learningRate: 0.05,
    rewardShare: 0.25,
    punishmentShare: 0.25,
    floor: 0.03,
  }),
  patience: 40,
  tuning: COINCIDENCE_TUNING,
  create: (context, params) => new Coincidence(context, params, 'shuffled-nodes'),
});
