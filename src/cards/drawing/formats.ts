/** In millimetres. */
export interface Format {
  width: number;
  height: number;
}

export const PAPERS = {
  a4: { width: 210, height: 297 },
  letter: { width: 215.9, height: 279.4 },
} satisfies Record<string, Format>;

export const CARD_SIZES = {
  mini: { width: 44, height: 63 },
  bridge: { width: 57, height: 88 },
  poker: { width: 63, height: 88 },
  square: { width: 63, height: 63 },
  tarot: { width: 70, height: 120 },
  large: { width: 88, height: 126 },
} satisfies Record<string, Format>;
export type CardSize = keyof typeof CARD_SIZES;

export const MAX_BLEED = 5;
export const MAX_BACK_OFFSET = 5;

/** What each layout gives when the caller does not say. A print shop wants bleed, and pages of one size. */
export const LAYOUT_DEFAULTS = {
  sheets: { bleed: 0, answerKey: true },
  single: { bleed: 3, answerKey: false },
};

export interface PrintOptions {
  paper: keyof typeof PAPERS;
  cardSize: CardSize;
  layout: keyof typeof LAYOUT_DEFAULTS;
  /** Millimetres of border beyond each cut. */
  bleed: number;
  cutMarks: boolean;
  itemCards: boolean;
  answerKey: boolean;
  backs: boolean;
  /** Millimetres by which the backs move right and down, as one looks at them. */
  backOffset: readonly [x: number, y: number];
}

/** Every object is drawn inside a circle of this radius around the origin, then scaled into place. */
export const OBJECT_RADIUS = 50;
