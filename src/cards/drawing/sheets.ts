import { type Drawing, INK, type Mark, onWhite } from '../../drawing/marks.ts';
import { path, rectangle } from '../../drawing/paths.ts';
import { range } from '../card.ts';
import type { Hand, Seeded } from '../hand.ts';
import { answerKey } from './answer-key.ts';
import { Faces } from './faces.ts';
import { type Format, PAPERS, type PrintOptions } from './formats.ts';

// Millimetres. Three poker cards fit down a Letter page inside this margin.
const MARGIN = 7;
const MARK_GAP = 0.8;
const MARK_LENGTH = 5;

/** The pages of a deck: its cards, then the table's items, then the rules and the answer key. */
export function deckPages(hand: Hand, options: Seeded & PrintOptions): Drawing[] {
  const { bleed } = options;
  const faces = new Faces(options, options.cardSize);
  faces.requireLegible();
  const cards = hand.cards.map((card, at) => faces.numberedCard(card.objects, at + 1, bleed));
  const items = options.itemCards ? hand.items.map((item) => faces.itemCard(item, bleed)) : [];
  return [
    ...sheets('Cards', cards, faces.format, options),
    ...sheets('Items', items, faces.format, options),
    ...(options.answerKey ? answerKey(hand, faces.painter, PAPERS[options.paper]) : []),
  ].map(onWhite);
}

/** Where each card starts along one side of the paper. The run is centred. */
function starts(paper: number, card: number, bleed: number): number[] {
  const step = card + 2 * bleed;
  const count = Math.floor((paper - 2 * MARGIN) / step);
  return range(count).map((at) => (paper - count * step) / 2 + at * step + bleed);
}

function sheets(title: string, faces: Drawing[], card: Format, options: PrintOptions): Drawing[] {
  const paper = PAPERS[options.paper];
  const lefts = starts(paper.width, card.width, options.bleed);
  const tops = starts(paper.height, card.height, options.bleed);
  const perSheet = lefts.length * tops.length;
  return range(Math.ceil(faces.length / perSheet)).map((sheet) => {
    const first = sheet * perSheet;
    const placed = faces.slice(first, first + perSheet).map(({ marks }, at) => ({
      x: lefts[at % lefts.length],
      y: tops[Math.floor(at / lefts.length)],
      marks,
    }));
    const guides = options.cutMarks ? cutMarks(placed, card, options.bleed) : [];
    return {
      ...paper,
      label: `${title} ${first + 1} to ${first + placed.length}`,
      marks: [...placed, ...guides],
    };
  });
}

/** Ticks in the margin, in line with every cut. Without bleed the cards touch, so their edges are ruled too. */
function cutMarks(corners: { x: number; y: number }[], { width, height }: Format, bleed: number): Mark[] {
  const xs = [...new Set(corners.flatMap(({ x }) => [x, x + width]))];
  const ys = [...new Set(corners.flatMap(({ y }) => [y, y + height]))];
  const outside = (cuts: number[]): number[] => [
    Math.min(...cuts) - bleed - MARK_GAP - MARK_LENGTH,
    Math.max(...cuts) + bleed + MARK_GAP,
  ];
  const ticks = [
    ...xs.flatMap((x) => outside(ys).map((y) => path`M${x} ${y}v${MARK_LENGTH}`)),
    ...ys.flatMap((y) => outside(xs).map((x) => path`M${x} ${y}h${MARK_LENGTH}`)),
  ];
  const marks: Mark[] = [{ path: [...new Set(ticks)].join(''), stroke: { colour: INK, width: 0.15 } }];
  if (bleed === 0) {
    const edges = corners.map(({ x, y }) => rectangle(x, y, width, height));
    marks.push({ path: edges.join(''), stroke: { colour: '#8794a3', width: 0.1 } });
  }
  return marks;
}
