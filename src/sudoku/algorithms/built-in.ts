import type { Algorithm } from '../search/algorithm.ts';
import annealing from './annealing.ts';
import antColony from './ant-colony.ts';
import cnbCoin from './cnb-coin.ts';
import ehbsa from './ehbsa.ts';
import gaOx from './ga-ox.ts';
import nbCoin from './nb-coin.ts';
import nhbsa from './nhbsa.ts';
import random from './random.ts';

export const BUILT_IN: Algorithm[] = [nbCoin, ehbsa, nhbsa, gaOx, cnbCoin, random, annealing, antColony];
