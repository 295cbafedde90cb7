import { INK, type Mark, WHITE } from '../../drawing/marks.ts';
import { circle, path } from '../../drawing/paths.ts';
import { range } from '../card.ts';
import { SHAPE_NAMES } from '../themes.ts';

type Named<Category extends 0 | 1 | 2, Value> = Record<(typeof SHAPE_NAMES)[Category][number], Value>;

function polar(radius: number, turns: number): string {
  return path`${radius * Math.sin(2 * Math.PI * turns)} ${-radius * Math.cos(2 * Math.PI * turns)}`;
}

function repeat(count: number, piece: (i: number) => string): string {
  return range(count).map(piece).join('');
}

/** A piece at each point of a square lattice that covers the object, or at every other point. */
function lattice(step: number, piece: (x: number, y: number) => string, alternate = false): string {
  const reach = Math.ceil(48 / step);
  return repeat((2 * reach + 1) ** 2, (i) => {
    const x = ((i % (2 * reach + 1)) - reach) * step;
    const y = (Math.floor(i / (2 * reach + 1)) - reach) * step;
    return (alternate && i % 2 === 1) || Math.hypot(x, y) > 54 ? '' : piece(x, y);
  });
}

// Objects are turned at random, so no shape or pattern may be another one turned.
const OUTLINES: Named<0, string> = {
  circle: circle(43),
  square: 'M-34 -34H34V34H-34Z',
  triangle: `M${polar(48, 0)}L${polar(48, 1 / 3)}L${polar(48, 2 / 3)}Z`,
  star: `M${polar(48, 0)}${repeat(9, (i) => `L${polar(i % 2 ? 48 : 25, (i + 1) / 10)}`)}Z`,
  heart: 'M0 46C-16 30 -43 14 -43 -11C-43 -37 -10 -43 0 -19C10 -43 43 -37 43 -11C43 14 16 30 0 46Z',
  cross: 'M-17 -44H17V-17H44V17H17V44H-17V17H-44V-17H-17Z',
  moon: 'M24 -40C-8 -58 -46 -36 -46 0C-46 36 -8 58 24 40C-12 28 -12 -28 24 -40Z',
  drop: 'M0 -48C10 -28 32 -10 32 14C32 32 18 46 0 46C-18 46 -32 32 -32 14C-32 -10 -10 -28 0 -48Z',
  flower: `M${polar(29, -1 / 12)}${repeat(6, (i) => `A15 15 0 1 1 ${polar(29, (i + 0.5) / 6)}`)}Z`,
  arrow: 'M0 -48L42 2H19V43H-19V2H-42Z',
};

/** Chosen to stay apart under protanopia, deuteranopia and tritanopia, which a test simulates. */
export const COLOURS: Named<1, { fill: string; pattern: string }> = {
  red: { fill: '#df0000', pattern: WHITE },
  blue: { fill: '#0071fd', pattern: WHITE },
  yellow: { fill: '#f5e246', pattern: INK },
  black: { fill: '#171717', pattern: WHITE },
  grey: { fill: '#959595', pattern: INK },
  orange: { fill: '#e78016', pattern: INK },
  purple: { fill: '#67229f', pattern: WHITE },
  green: { fill: '#1f7a4e', pattern: WHITE },
  pink: { fill: '#ec94e4', pattern: INK },
  cyan: { fill: '#4ffcfd', pattern: INK },
};

const stripes = repeat(7, (i) => path`M-50 ${14 * (i - 3)}H50`);

const PATTERNS: Named<2, { path: string; width: number; round?: boolean } | null> = {
  plain: null,
  striped: { path: stripes, width: 4 },
  dotted: { path: lattice(11, (x, y) => path`M${x} ${y}h0.01`, true), width: 7.5, round: true },
  checked: { path: lattice(13, (x, y) => path`M${x - 5.5} ${y}h11`, true), width: 11 },
  wavy: {
    path: repeat(7, (i) => path`M-55 ${16 * (i - 3)}` + 'c4 -7 7 -7 11 0c4 7 7 7 11 0'.repeat(5)),
    width: 3,
  },
  ringed: { path: repeat(4, (i) => circle(6 + 11 * i)), width: 3 },
  gridded: { path: stripes + repeat(7, (i) => path`M${14 * (i - 3)} -50V50`), width: 2 },
  rayed: { path: repeat(12, (i) => `M0 0L${polar(50, i / 12)}`), width: 2.6 },
  crossed: { path: lattice(14, (x, y) => path`M${x - 5.5} ${y}h11M${x} ${y - 5.5}v11`, true), width: 2.8 },
  dashed: { path: lattice(10, (x, y) => path`M${x - 4.5} ${y}h9`, true), width: 2.6 },
};

function pick<Name extends string>(names: readonly Name[], attributes: string[]): Name | undefined {
  return names.find((name) => attributes.includes(name));
}

/** An object from its attributes, in any order. Where there is no colour or pattern it is plain grey. */
export function drawShape(attributes: string[]): Mark[] {
  const shape = pick(SHAPE_NAMES[0], attributes) ?? 'circle';
  const colour = COLOURS[pick(SHAPE_NAMES[1], attributes) ?? 'grey'];
  const pattern = PATTERNS[pick(SHAPE_NAMES[2], attributes) ?? 'plain'];
  const outline = OUTLINES[shape];
  const edge = { colour: INK, width: 2, round: true };
  if (!pattern) return [{ path: outline, fill: colour.fill, stroke: edge }];
  const { width, round } = pattern;
  return [
    { path: outline, fill: colour.fill },
    {
      clip: { id: shape, path: outline },
      marks: [{ path: pattern.path, stroke: { colour: colour.pattern, width, round } }],
    },
    { path: outline, stroke: edge },
  ];
}

/** `striped blue square`. */
export function describeShape(attributes: string[]): string {
  return SHAPE_NAMES.flatMap((names) => pick<string>(names, attributes) ?? [])
    .reverse()
    .join(' ');
}
