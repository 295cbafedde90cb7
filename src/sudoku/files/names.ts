// What the names of columns, keys, elements and headings mean.
import { quoted } from '../../text/wording.ts';
import { Misread, type Role } from './found.ts';

export const BANK_HASH = /^[\da-f]{12}$/i;
const ROLES: [RegExp, Role][] = [
  [/\b(?:solutions?|answers?|solved)\b/, 'solution'],
  [/\b(?:current|progress|state|notes|candidates|pencil ?marks)\b/, 'progress'],
  [
    /^(?:sudoku )?(?:puzzles?|quiz(?:zes)?|questions?|problems?|grids?|boards?|sudokus?)(?: ?\d+| string)?$/,
    'puzzle',
  ],
];
/** The likeliest first. */
const RATINGS = [
  /^ratings?$/,
  /^(?:se|ed|difficulty) ratings?$|^ed$/,
  /^(?:\w+ )?ratings?(?: \w+)?$/,
  /^difficult(?:y|ies)$/,
  /^difficulty \w+$/,
];
const ABOUT_RATINGS =
  /\b(?:counts?|n|no|num|number|total|votes?|id|range|bucket|rank|date|time|source|std|users?|stars?)\b/;

/** `SE_Rating`, `seRating` and `'SE rating'` → `se rating`. */
export function plainName(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

export function roleOf(name: string): Role | undefined {
  return ROLES.find(([pattern]) => pattern.test(name))?.[1];
}

/** The name that a record's rating goes by, if any. */
export function ratingName(names: string[]): string | undefined {
  const likely = names.filter((name) => /rating|difficult|^ed$/.test(name) && !ABOUT_RATINGS.test(name));
  const best = RATINGS.find((pattern) => likely.some((name) => pattern.test(name)));
  return best && likely.find((name) => best.test(name));
}

/** A word such as `Easy` or `NA` is no rating. Anything else must be a number. */
export function readRating(given: string, line: number): number | null {
  if (/^\d{1,9}(?:\.\d+)?$/.test(given)) return Number(given);
  // Sudoku Explainer gives three figures, of which the first is the rating.
  const field = given.replace(/^(?:ED=)?(\d+\.\d)\/[\d.]+\/[\d.]+$/, '$1');
  if (/^[+-]?\d{0,21}(?:\.\d*|,(?!\d{3}$)\d+)?(?:e[+-]?\d\d?)?$/i.test(field) && /^\D?\.?\d/.test(field)) {
    const rating = Number(field.replace(',', '.'));
    if (Number.isFinite(rating)) return rating;
  }
  if (!/\d/.test(field)) return null;
  throw new Misread(line, `has the rating ${quoted(field)}; write a plain number such as 2.5`);
}
