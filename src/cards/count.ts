import { itemCount, type Kind, type Size } from './card.ts';

export type Counts = Record<Kind | 'total', bigint>;

/** `top · (top−1) · …`, with `factors` factors. */
export function fallingFactorial(top: number, factors: number): bigint {
  let product = 1n;
  for (let i = 0; i < factors; i++) product *= BigInt(top - i);
  return product;
}

export function mixCount({ n }: Size, kind: Kind): number {
  return kind === 'match' ? n - 1 : n;
}

export function countCards(size: Size): Counts {
  // Choose the answer, then an item for each attribute of each mix; the mixes have no order.
  const count = (kind: Kind): bigint => {
    const mixes = mixCount(size, kind);
    return fallingFactorial(itemCount(size), 1 + mixes * size.k) / fallingFactorial(mixes, mixes);
  };
  // With one category every object is a copy, so only the absent item can be the one answer.
  const match = size.k === 1 ? 0n : count('match');
  const absent = count('absent');
  return { match, absent, total: match + absent };
}
