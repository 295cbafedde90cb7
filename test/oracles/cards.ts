// The rules of the game, word for word, on named attributes. Nothing here knows how cards are numbered.

type Thing = string[];

const shared = (a: Thing, b: Thing) => a.filter((attribute) => b.includes(attribute)).length;

/** The kind and answer of a card, or null if it breaks a rule. */
export function judge(items: Thing[], objects: Thing[]) {
  const k = items[0].length;
  if (items.length !== k * objects.length + 1) return null;
  for (const object of objects) {
    const overlaps = items.map((item) => shared(item, object)).filter((count) => count > 0);
    const isCopy = overlaps.length === 1 && overlaps[0] === k;
    if (object.length !== k || !(isCopy || overlaps.length === k)) return null;
  }
  if (items.some((item) => objects.filter((object) => shared(item, object) > 0).length > 1)) return null;
  const copied = items.filter((item) => k > 1 && objects.some((object) => shared(item, object) === k));
  const missing = items.filter((item) => objects.every((object) => shared(item, object) === 0));
  const answers = copied.length > 0 ? copied : missing;
  if (answers.length !== 1) return null;
  return { kind: copied.length > 0 ? 'match' : 'absent', answer: items.indexOf(answers[0]) };
}

/** The same for every order of the objects. */
export const cardKey = (objects: Thing[]) =>
  objects
    .map((object) => object.join(' '))
    .sort()
    .join(' | ');

/** Every object that takes one attribute from each category, legal or not. */
export function allObjects(items: Thing[]): Thing[] {
  return items[0].reduce<Thing[]>(
    (objects, _, category) => objects.flatMap((object) => items.map((item) => [...object, item[category]])),
    [[]],
  );
}

/** Every legal card, by trying all sets of objects that have no item in common. */
export function enumerateCards(items: Thing[], n: number) {
  const k = items[0].length;
  const candidates = items[0]
    .reduce<number[][]>(
      (partial) =>
        partial.flatMap((sources) =>
          items
            .map((_, item) => [...sources, item])
            .filter((next) => [1, next.length].includes(new Set(next).size)),
        ),
      [[]],
    )
    .map((sources) => ({
      sources,
      object: Array.from({ length: k }, (_, category) => items[sources[category]][category]),
    }));
  const cards = new Map<string, ReturnType<typeof judge>>();
  const extend = (chosen: Thing[], open: typeof candidates) => {
    if (chosen.length === n) {
      const verdict = judge(items, chosen);
      if (verdict) cards.set(cardKey(chosen), verdict);
    } else if (chosen.length + open.length >= n) {
      open.forEach(({ sources, object }, at) => {
        const rest = chosen.length + 1 < n ? open.slice(at + 1) : [];
        extend(
          [...chosen, object],
          rest.filter((other) => !other.sources.some((item) => sources.includes(item))),
        );
      });
    }
  };
  extend([], candidates);
  return cards;
}

/** Throws unless every card of a reply is legal, in category order, and has the right kind and answer. */
export function checkHand({
  items,
  cards,
}: {
  items: Thing[];
  cards: { kind: string; answer: number; objects: Thing[] }[];
}) {
  if (cards.length === 0) throw new Error('no cards');
  if (new Set(items.flat()).size !== items.flat().length) throw new Error('two items share an attribute');
  const categories = items[0].map((_, category) => new Set(items.map((item) => item[category])));
  for (const card of cards) {
    const verdict = judge(items, card.objects);
    const inOrder = card.objects.every((object) =>
      object.every((name, category) => categories[category].has(name)),
    );
    if (!inOrder || verdict?.kind !== card.kind || verdict.answer !== card.answer) {
      throw new Error(`wrong card: ${JSON.stringify(card)}`);
    }
  }
}
