import { Rng } from '../random/rng.ts';
import { itemCount, type Kind, type NumberedCard, range, type Size } from './card.ts';
import { dealRandom } from './deal.ts';
import { Numbering } from './numbering.ts';
import { attributeNames, isSmall, type Look, type Names, nameItems, nameObject } from './themes.ts';

export interface Seeded extends Look {
  seed: number;
}

/** Cards as users see them, with the table that they are played on. */
export interface Hand extends Size {
  seed: number;
  items: string[][];
  cards: { index: string; kind: Kind; objects: string[][]; answer: number }[];
}

export interface RandomOrder extends Seeded {
  count: number;
  kind?: Kind;
}

interface Table {
  names: Names;
  items: string[][];
  itemsJson: string;
}

// Naming and writing out the table is most of the work of a reply with one small card, so those are kept.
const smallTables: Record<Look['theme'], Table[]> = { text: [], shapes: [] };

function tableOf(look: Look): Table {
  const build = (): Table => {
    const names = attributeNames(look);
    const items = nameItems(names);
    return { names, items, itemsJson: JSON.stringify(items) };
  };
  if (look.names || !isSmall(look)) return build();
  const tables = smallTables[look.theme];
  const key = 4 * look.n + look.k;
  tables[key] ??= build();
  return tables[key];
}

type Deal = (rng: Rng) => NumberedCard[];

function namedCards(names: Names, cards: NumberedCard[]): Hand['cards'] {
  return cards.map(({ index, kind, objects, answer }) => ({
    index: String(index),
    kind,
    objects: objects.map((object) => nameObject(names, object)),
    answer,
  }));
}

export function handOf(look: Seeded, deal: Deal): Hand {
  const { n, k, seed } = look;
  const { names, items } = tableOf(look);
  return { n, k, seed, items, cards: namedCards(names, deal(new Rng(seed))) };
}

/** `handOf`, as JSON text. */
export function handJson(look: Seeded, deal: Deal): string {
  const { n, k, seed } = look;
  const { names, itemsJson } = tableOf(look);
  const cards = JSON.stringify(namedCards(names, deal(new Rng(seed))));
  return `{"n":${n},"k":${k},"seed":${seed},"items":${itemsJson},"cards":${cards}}`;
}

/** Independent draws, so a card may come twice. */
export function randomJson(order: RandomOrder): string {
  return handJson(order, (rng) => range(order.count).map(() => dealRandom(order, order.kind, rng)));
}

export function decimalCounts(size: Size): { items: number } & Record<Kind | 'total', string> {
  const { match, absent, total } = Numbering.of(size).counts;
  return { items: itemCount(size), match: String(match), absent: String(absent), total: String(total) };
}
