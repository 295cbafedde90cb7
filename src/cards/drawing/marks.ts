/** SVG path data, filled, stroked or both. */
export interface Path {
  path: string;
  fill?: string;
  stroke?: { colour: string; width: number; round?: boolean };
}

/** One line of text. `y` is its baseline. */
export interface Text {
  text: string;
  x: number;
  y: number;
  size: number;
  align: 'start' | 'middle' | 'end';
}

/** Marks that are scaled, turned clockwise by `degrees` and moved to `x`, `y`. */
export interface Group {
  marks: Mark[];
  x?: number;
  y?: number;
  degrees?: number;
  scale?: number;
  /** The outline that the marks are cut to. Its `id` is unique to that outline. */
  clip?: { id: string; path: string };
}

export type Mark = Path | Text | Group;

/** What the SVG and PDF writers both take. Lengths are millimetres, from the top left. */
export interface Drawing {
  /** In plain words, for those who cannot see it. */
  label: string;
  width: number;
  height: number;
  marks: Mark[];
}

export const INK = '#1a1a1a';
export const WHITE = '#ffffff';

/** To a thousandth, which is finer than any printer. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** A template tag for path data that rounds the numbers in it. */
export function path(parts: TemplateStringsArray, ...numbers: number[]): string {
  return String.raw(parts, ...numbers.map(rounded));
}

export function rectangle(x: number, y: number, width: number, height: number): string {
  return path`M${x} ${y}h${width}v${height}h${-width}Z`;
}

/** The drawing on a white ground, so that it reads on a dark screen as it does on paper. */
export function onWhite(drawing: Drawing): Drawing {
  const ground = { path: rectangle(0, 0, drawing.width, drawing.height), fill: WHITE };
  return { ...drawing, marks: [ground, ...drawing.marks] };
}

/** Centred on the origin. */
export function circle(r: number): string {
  return path`M${-r} 0A${r} ${r} 0 0 1 ${r} 0A${r} ${r} 0 0 1 ${-r} 0Z`;
}

/** Every object is drawn inside a circle of this radius around the origin, then scaled into place. */
export const OBJECT_RADIUS = 50;
