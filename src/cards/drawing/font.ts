import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import { Refusal } from '../../refusal.ts';
import { quoted } from '../../text/wording.ts';

/** For SVG, where the viewer's fonts draw. Verdana has much the same widths. */
export const FONT_FAMILY = 'DejaVu Sans,Verdana,sans-serif';
export const FONT_FILE = readFileSync(
  createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'),
);

const font = create(FONT_FILE) as Font;

export const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Nko}]/u;
const LEFT_TO_RIGHT = /\p{N}|(?![\p{scx=Hebrew}\p{scx=Arabic}\p{scx=Nko}])\p{L}/u;

/** In ems. A character that the font lacks is given room for a wide one from another font. */
export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    const glyph = font.glyphForCodePoint(character.codePointAt(0) ?? 0);
    width += glyph.id === 0 ? 1.1 : glyph.advanceWidth / font.unitsPerEm;
  }
  return width;
}

export function mixesDirections(text: string): boolean {
  return RIGHT_TO_LEFT.test(text) && LEFT_TO_RIGHT.test(text);
}

/** A PDF has only this font, and sets each line in one direction. */
export function requirePrintable(names: string[][]): void {
  for (const [category, list] of names.entries()) {
    for (const [item, name] of list.entries()) {
      const fault = faultOf(name);
      if (!fault) continue;
      const path = `names[${category}][${item}]`;
      const message = `${path}, ${quoted(name)}, ${fault}. format=svg leaves text to the viewer's fonts.`;
      throw new Refusal('impossible', message, path);
    }
  }
}

function faultOf(name: string): string | undefined {
  for (const character of name) {
    const code = character.codePointAt(0) ?? 0;
    if (font.hasGlyphForCodePoint(code)) continue;
    const hex = code.toString(16).toUpperCase().padStart(4, '0');
    return `has ${quoted(character)} (U+${hex}), which the PDF's font, DejaVu Sans, cannot draw`;
  }
  return mixesDirections(name) ? 'mixes writing directions, which the PDF cannot set in order' : undefined;
}
