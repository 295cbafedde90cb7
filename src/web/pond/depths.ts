import { typedNumber } from '../format.ts';

export const EXAMPLES: Record<string, string> = {
  'Four basins': '11 13 14 10 15 12 16 6 9 7 5 3 1 2 4 8',
  Smallest: '2 1 3',
  Staircase: '1 2 3 4 5 6 7 8',
  Terraces: '9 12 12 7 10 11 10 5 8 9 8 3 6 7 6',
};

/** Takes spaces, commas, lines or a JSON list. What is not a number stays text, for the service to name. */
export function readDepths(text: string): unknown[] {
  return text
    .split(/[\s,;[\]]+/)
    .filter(Boolean)
    .map(typedNumber);
}

export function isPond(depths: unknown[]): depths is number[] {
  return depths.length > 0 && depths.every((depth) => Number.isSafeInteger(depth) && Number(depth) >= 1);
}

/** The floor rises away from the turtle, since only then do several basins form. */
export function randomDepths(): string {
  return Array.from({ length: 16 }, (_, i) => Math.round(9 - i / 2 + Math.random() * 7)).join(' ');
}
