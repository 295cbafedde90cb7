import { grouped } from '../../text/wording.ts';
import type { Basin, Pond } from '../basins.ts';
import { BOTTOM, type Frame, HEIGHT, MARGIN, TOP, WALL } from './frame.ts';
import { leftArrow } from './scene.ts';
import { COLOURS, element, rounded, stroke, text, textWidth } from './svg.ts';

const BRACKET = BOTTOM + 14;
const CAPACITY_ROW = BRACKET + 22;
const WIDTH_ROW = CAPACITY_ROW + 22;
const BASIN_LABEL_SIZE = 16;
const DEPTH_LABEL_SIZE = 13;

export function axis(frame: Frame): string {
  const edge = rounded(frame.left - WALL);
  const ticks = frame.ticks();
  return element(
    'g',
    { 'text-anchor': 'end', fill: COLOURS.faint },
    text(edge - 16, TOP - 18, 'depth'),
    stroke(ticks.map((depth) => `M${edge} ${frame.y(depth)}h-5`).join(''), COLOURS.faint, 1),
    ...ticks.map((depth) => text(edge - 9, frame.y(depth) + 5, grouped(depth))),
    text(edge - 9, CAPACITY_ROW, 'capacity'),
    text(edge - 9, WIDTH_ROW, 'width'),
  );
}

/** Each column's depth just below its floor, if all of them fit. */
export function depthLabels(frame: Frame, depths: readonly number[]): string {
  if (textWidth(String(frame.deepest), DEPTH_LABEL_SIZE) + 4 > frame.columnWidth) return '';
  return element(
    'g',
    { class: 'depths', 'text-anchor': 'middle', 'font-size': DEPTH_LABEL_SIZE, fill: '#5b4626' },
    ...depths.map((depth, column) => text(frame.x(column + 0.5), frame.y(depth) + 17, String(depth))),
  );
}

/** From the left, the basins whose figures can be written below them without touching the last ones. */
export function labelledBasins(frame: Frame, { basins }: Pond): Set<Basin> {
  const labelled = new Set<Basin>();
  let freeFrom = frame.left - WALL;
  for (const basin of basins) {
    const middle = frame.x(basin.start + basin.width / 2);
    const half = textWidth(grouped(Math.max(basin.capacity, basin.width)), BASIN_LABEL_SIZE) / 2;
    // A label much wider than its basin would not show which one it belongs to.
    if (middle - half < freeFrom || half > basin.width * frame.columnWidth) continue;
    labelled.add(basin);
    freeFrom = middle + half + 4;
  }
  return labelled;
}

export function basinLabels(frame: Frame, { basins }: Pond, labelled: Set<Basin>): string[] {
  return basins.map((basin, i) => {
    const colour = COLOURS.surface[i % 2];
    const span = basin.width * frame.columnWidth;
    const from = frame.x(basin.start);
    if (!labelled.has(basin)) return stroke(`M${from} ${BRACKET}h${rounded(span)}`, colour, 4);
    const gap = Math.min(3, span / 8);
    const middle = from + span / 2;
    return element(
      'g',
      { class: 'basin', 'text-anchor': 'middle', 'font-size': BASIN_LABEL_SIZE, fill: colour },
      stroke(`M${rounded(from + gap)} ${BRACKET - 6}v6h${rounded(span - 2 * gap)}v-6`, colour, 2),
      text(middle, CAPACITY_ROW, grouped(basin.capacity), { 'font-weight': 'bold' }),
      text(middle, WIDTH_ROW, grouped(basin.width)),
    );
  });
}

/** Stands in for the figures when no basin has room for its own. */
export function basinRanges(frame: Frame, { basins }: Pond): string {
  const range = (figure: 'capacity' | 'width'): string => {
    const values = basins.map((basin) => basin[figure]);
    const [least, most] = [Math.min(...values), Math.max(...values)].map(grouped);
    return least === most ? `${least} each` : `${least} to ${most} each`;
  };
  const middle = (frame.left + frame.right) / 2;
  return element(
    'g',
    { 'text-anchor': 'middle', 'font-size': BASIN_LABEL_SIZE, fill: COLOURS.surface[0] },
    text(middle, CAPACITY_ROW, range('capacity'), { 'font-weight': 'bold' }),
    text(middle, WIDTH_ROW, range('width')),
  );
}

export function legend(someUnlabelled: boolean): string {
  const y = HEIGHT - MARGIN;
  return element(
    'g',
    { fill: COLOURS.faint },
    element('rect', { x: MARGIN, y: y - 12, width: 22, height: 14, fill: COLOURS.water[0] }),
    stroke(`M${MARGIN} ${y - 12}h22`, COLOURS.surface[0], 2),
    text(MARGIN + 30, y, 'basin, filled to its water level'),
    stroke(`M290 ${y + 2}h22${leftArrow(301, y - 8, 16)}`, COLOURS.ridge, 2.5),
    text(320, y, 'ridge: water runs off to the left'),
    someUnlabelled
      ? text(590, y, 'Narrow basins are not labelled one by one.', { 'font-style': 'italic' })
      : '',
  );
}
