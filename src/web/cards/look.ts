import type { Namer } from '../ui/fault-words.ts';

/** The size and theme of a game, a room or a deck. */
export interface Look {
  n: string;
  k: string;
  theme: string;
  /** For `text`: a line for each category, with commas between its names. */
  names: string;
  /** For `things`: every picture, colour and pattern, with the chosen first. Empty for the usual ones. */
  things: string[][];
  /** For `things` in two categories: patterns in place of colours. */
  colourless: boolean;
}

export const SHOP_GAME: Look = { n: '2', k: '2', theme: 'things', names: '', things: [], colourless: false };

export function itemCount({ n, k }: Look): number {
  return Number(n) * Number(k) + 1;
}

/** The positions in `things` of the categories that are in play. */
export function thingCategories({ k, colourless }: Look): number[] {
  return colourless && k === '2' ? [0, 2] : [0, 1, 2].slice(0, Number(k));
}

export function lookRequest(look: Look): object {
  return { n: Number(look.n), k: Number(look.k), theme: look.theme, names: namesOf(look) };
}

function namesOf(look: Look): string[][] | undefined {
  if (look.theme === 'things' && look.things.length > 0) {
    return thingCategories(look).map((category) => look.things[category].slice(0, itemCount(look)));
  }
  const lines = look.theme === 'text' ? filledLines(look) : [];
  // Tabs come with rows from a spreadsheet.
  return lines.length > 0 ? lines.map(({ text }) => text.replace(/[,\s]+$/, '').split(/[,\t]/)) : undefined;
}

function filledLines({ names }: Look): { text: string; number: number }[] {
  return names
    .split('\n')
    .map((text, i) => ({ text: text.trim(), number: i + 1 }))
    .filter(({ text }) => text);
}

/** `names[0][5]` → `Name 6 on line 1`. */
export function nameInLook(look: Look): Namer {
  return (path) => {
    const [isNames, list, name] = /^names(?:\[(\d+)\])?(?:\[(\d+)\])?$/.exec(path) ?? [];
    if (!isNames) return undefined;
    const line = filledLines(look)[Number(list)]?.number;
    if (!line) return 'This box';
    return name ? `Name ${Number(name) + 1} on line ${line}` : `Line ${line}`;
  };
}
