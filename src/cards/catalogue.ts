import { itemCount } from './card.ts';
import { MAX_SIZE } from './limits.ts';
import { NAMED_COLOURS } from './palette.ts';
import { SHAPE_NAMES, SMALL } from './themes.ts';
import { THING_CATEGORIES } from './things.ts';

const small = { maxCategories: SMALL.categories, maxItems: SMALL.items };

/** What a caller can choose from. */
export const THEME_CATALOGUE = {
  items: [
    {
      name: 'text' as const,
      description: 'Short labels, or your own names.',
      maxCategories: MAX_SIZE,
      maxItems: itemCount({ n: MAX_SIZE, k: MAX_SIZE }),
      names: 'any' as const,
      categories: [],
    },
    {
      name: 'shapes' as const,
      description: 'Simple shapes, in colours and patterns.',
      ...small,
      names: 'none' as const,
      categories: ['shape', 'colour', 'pattern'].map((name, at) => ({ name, choices: [...SHAPE_NAMES[at]] })),
    },
    {
      name: 'things' as const,
      description:
        'Pictures of everyday things. A colour may also be #rrggbb. With two categories, patterns may take the place of colours.',
      ...small,
      names: 'listed' as const,
      categories: THING_CATEGORIES.map(({ name, choices }) => ({ name, choices: [...choices] })),
    },
  ],
  colours: Object.fromEntries([...NAMED_COLOURS].map(([name, { fill }]) => [name, fill])),
};
