import fc from 'fast-check';
import { expect, it } from 'vitest';
import { range } from '../../src/cards/card.ts';
import { countCards } from '../../src/cards/count.ts';
import { decimalCounts, handOf } from '../../src/cards/hand.ts';
import { Numbering } from '../../src/cards/numbering.ts';
import { solveCard } from '../../src/cards/solve.ts';
import { cardKey, checkHand, enumerateCards } from '../oracles/cards.ts';
import { describeWithSharedData, sharedFile, sharedJson } from '../support/requirements.ts';
import { anySize, sizes, text } from './support.ts';

const cardsAt = (look, indexes) =>
  handOf({ ...look, seed: 0 }, () => indexes.map((index) => Numbering.of(look).cardAt(BigInt(index))));

it.each(sizes(30).filter((size) => countCards(size).total <= 50_000))(
  'numbers exactly the cards that enumeration finds at n = $n, k = $k',
  (look) => {
    const counts = countCards(look);
    const { items, cards } = cardsAt(look, range(Number(counts.total)));
    const expected = enumerateCards(items, look.n);
    const numbered = new Map(cards.map((card) => [cardKey(card.objects), card]));
    expect([numbered.size, expected.size]).toEqual([cards.length, cards.length]);
    const wrong = [...expected].filter(
      ([key, { kind, answer }]) => numbered.get(key)?.kind !== kind || numbered.get(key).answer !== answer,
    );
    expect(wrong).toEqual([]);
    expect(cards.filter(({ kind }) => kind === 'match')).toHaveLength(Number(counts.match));
  },
);

it('goes from index to a legal card and back, up to the limit', () => {
  const anyCard = anySize(30).chain((look) =>
    fc.tuple(fc.constant(look), fc.bigInt({ min: 0n, max: countCards(look).total - 1n })),
  );
  const { match, total } = countCards(text(30, 30));
  const examples = [0n, match - 1n, match, total - 1n].map((index) => [[text(30, 30), index]]);
  fc.assert(
    fc.property(anyCard, ([look, index]) => {
      const hand = cardsAt(look, [index]);
      checkHand(hand);
      const [{ kind, answer, objects }] = hand.cards;
      const reversed = objects.map((object) => object.toReversed()).reverse();
      expect(solveCard(look, reversed)).toMatchObject({ index, kind, answer });
    }),
    { examples, numRuns: 60 },
  );
});

it('keeps the published numbering', () => {
  const keys = (look, indexes) => cardsAt(look, indexes).cards.map(({ objects }) => cardKey(objects));
  expect(keys(text(2, 2), [0, 59, 60, 77, 119])).toEqual([
    'A 0 | B 2',
    'D 2 | E 4',
    'B 3 | C 4',
    'A 3 | E 2',
    'C 1 | D 0',
  ]);
  expect(keys(text(3, 3), [629_953])).toEqual(['B 2 = | D 8 ! | E 6 %']);
});

describeWithSharedData('the reference counts', () => {
  it('agree for every listed size', () => {
    const rows = sharedJson('cards/counts.json');
    expect(rows.length).toBeGreaterThan(10);
    for (const { n, k, ...counts } of rows) expect(decimalCounts({ n, k })).toEqual(counts);
  });

  it('agree with OEIS A002691 at k = 2', () => {
    const terms = [
      ...sharedFile('cards/A002691.txt')
        .toString()
        .matchAll(/^([1-9]\d*) (\d+)$/gm),
    ];
    expect(terms.length).toBeGreaterThan(10);
    for (const [, n, total] of terms) expect(decimalCounts({ n: Number(n), k: 2 }).total).toBe(total);
  });
});
