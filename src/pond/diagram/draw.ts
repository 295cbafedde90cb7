import { counted, grouped } from '../../text/wording.ts';
import { type Pond, reduceToBasins } from '../basins.ts';
import { Frame, HEIGHT, LABEL_SIZE, MARGIN, WIDTH } from './frame.ts';
import { axis, basinLabels, basinRanges, depthLabels, labelledBasins, legend } from './labels.ts';
import { ground, ridges, turtle, water } from './scene.ts';
import { COLOURS, element, text } from './svg.ts';

const MAX_DESCRIBED_BASINS = 30;

/** Rough nanoseconds. */
export function diagramCost({ columns, ridges }: Pond): number {
  return 2000 * columns + 10_000 * ridges.length;
}

/** A cross-section of the pond with every basin full, as a standalone SVG file with no script or style sheet. */
export function drawPond(depths: readonly number[]): string {
  const pond = reduceToBasins(depths);
  const frame = new Frame(depths);
  const labelled = labelledBasins(frame, pond);
  const title = `A pond of ${counted(pond.columns, 'column')} in ${counted(pond.basins.length, 'basin')}`;
  const parts = [
    element('title', {}, title),
    element('desc', {}, describe(pond)),
    element('rect', { width: WIDTH, height: HEIGHT, fill: COLOURS.paper }),
    text(MARGIN, 40, title, { 'font-size': 22, 'font-weight': 'bold' }),
    text(MARGIN, 64, subtitle(pond), { 'font-size': 15, fill: COLOURS.faint }),
    ...water(frame, depths, pond),
    ground(frame, depths),
    ...ridges(frame, depths, pond),
    turtle(frame, depths),
    axis(frame),
    depthLabels(frame, depths),
    ...basinLabels(frame, pond, labelled),
    labelled.size === 0 ? basinRanges(frame, pond) : '',
    legend(labelled.size < pond.basins.length),
  ];
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    width: WIDTH,
    height: HEIGHT,
    role: 'img',
    'font-family': 'Helvetica, Arial, sans-serif',
    'font-size': LABEL_SIZE,
    fill: COLOURS.ink,
  };
  return `${element('svg', root, `\n${parts.filter(Boolean).join('\n')}\n`)}\n`;
}

function subtitle({ capacity, basins }: Pond): string {
  const [earliest, latest] = [basins[0].capacity + 1, capacity + 1].map(grouped);
  const when = earliest === latest ? `at drop ${latest}` : `between drops ${earliest} and ${latest}`;
  return `Total capacity ${grouped(capacity)}. The turtle on column 1 gets wet ${when}.`;
}

/** For screen readers. */
function describe({ basins }: Pond): string {
  const listed = basins
    .slice(0, MAX_DESCRIBED_BASINS)
    .map(({ capacity, width }) => `capacity ${grouped(capacity)} and width ${grouped(width)}`);
  if (basins.length > listed.length) listed.push(`${grouped(basins.length - listed.length)} more`);
  return `The basins, from the turtle on the left: ${listed.join('; ')}.`;
}
