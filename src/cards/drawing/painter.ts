import { textWidth } from '../../drawing/font.ts';
import { INK, type Mark, WHITE } from '../../drawing/marks.ts';
import { circle } from '../../drawing/paths.ts';
import { range } from '../card.ts';
import { requirePlayable } from '../limits.ts';
import { attributeNames, isSmall, type Look } from '../themes.ts';
import { OBJECT_RADIUS } from './formats.ts';
import { describeShape, drawShape } from './shapes.ts';

/** Draws the objects and items of one theme from their attributes. */
export interface Painter {
  draw(attributes: string[]): Mark[];
  describe(attributes: string[]): string;
  /** How far an object may be turned either way. */
  maxDegrees: number;
  /** The size of the lettering, on the scale of `OBJECT_RADIUS`, if there is any. */
  fontSize?: number;
}

const LINE_HEIGHT = 1.2;
/** From the middle of a line down to its baseline. */
const BASELINE = 0.36;

export function painterFor(look: Look): Painter {
  requirePlayable(look);
  const names = attributeNames(look).flat();
  if (look.theme === 'shapes') return { draw: drawShape, describe: describeShape, maxDegrees: 180 };

  // Single characters run together, as in A0%. A caller's names may hold spaces, so each has its own line.
  const gap = !look.names && isSmall(look) ? '' : ' ';
  const perLine = look.names ? 1 : gap ? Math.ceil(look.k / 4) : look.k;
  const lines = Math.ceil(look.k / perLine);
  // One size for all objects, at which the corners of the widest possible block stay inside the disc.
  const width = perLine * Math.max(...names.map((name) => textWidth(name))) + (perLine - 1) * textWidth(gap);
  const fontSize = (1.84 * OBJECT_RADIUS) / Math.hypot(width, lines * LINE_HEIGHT);
  const disc = { path: circle(OBJECT_RADIUS - 1), fill: WHITE, stroke: { colour: INK, width: 1.5 } };
  return {
    draw: (attributes) => [
      disc,
      ...range(lines).map((line) => ({
        text: attributes.slice(line * perLine, (line + 1) * perLine).join(gap),
        x: 0,
        y: fontSize * ((line - (lines - 1) / 2) * LINE_HEIGHT + BASELINE),
        size: fontSize,
        align: 'middle' as const,
      })),
    ],
    describe: (attributes) => attributes.join(' '),
    // Further, and a 6 could be a 9.
    maxDegrees: 35,
    fontSize,
  };
}
