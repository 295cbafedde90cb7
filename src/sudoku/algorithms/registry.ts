import type { Algorithm } from '../search/algorithm.ts';

/** Contracts, the catalogue, the page's form, tuning and the shared test suite all derive from this list. */
const REGISTRY = {
  'nb-coin': await import('./nb-coin.ts'),
  ehbsa: await import('./ehbsa.ts'),
  nhbsa: await import('./nhbsa.ts'),
  'ga-ox': await import('./ga-ox.ts'),
  'cnb-coin': await import('./cnb-coin.ts'),
  random: await import('./random.ts'),
  annealing: await import('./annealing.ts'),
  'ant-colony': await import('./ant-colony.ts'),
};

export type AlgorithmName = keyof typeof REGISTRY;
export const ALGORITHM_NAMES = Object.keys(REGISTRY) as AlgorithmName[];

export function algorithmNamed(name: AlgorithmName): Algorithm {
  return REGISTRY[name].default;
}
