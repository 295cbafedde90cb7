import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { FONT_FILE, RIGHT_TO_LEFT } from './font.ts';
import { type Drawing, type Group, INK, type Mark, type Path, type Text } from './marks.ts';

type Document = PDFKit.PDFDocument;

const POINTS_PER_MM = 72 / 25.4;
const SHIFT = { start: 0, middle: 0.5, end: 1 };

/** A page for each drawing, all vectors, with the font embedded. */
export function toPdf(pages: Drawing[], title: string): Promise<Uint8Array> {
  // With a fixed date the same seed gives the same bytes.
  const info = { Title: title, Creator: 'puzzle-lab', CreationDate: new Date(0) };
  const document = new PDFDocument({ autoFirstPage: false, info }).font(FONT_FILE);
  for (const { width, height, marks } of pages) {
    document.addPage({ size: [width * POINTS_PER_MM, height * POINTS_PER_MM], margin: 0 });
    paintGroup(document, { scale: POINTS_PER_MM, marks });
  }
  document.end();
  return buffer(document);
}

function paint(document: Document, mark: Mark): void {
  if ('path' in mark) paintPath(document, mark);
  else if ('marks' in mark) paintGroup(document, mark);
  else paintText(document, mark);
}

function paintGroup(document: Document, { marks, x = 0, y = 0, degrees = 0, scale = 1, clip }: Group): void {
  document.save().translate(x, y).rotate(degrees).scale(scale);
  if (clip) document.path(clip.path).clip();
  for (const mark of marks) paint(document, mark);
  document.restore();
}

function paintPath(document: Document, { path, fill, stroke }: Path): void {
  // PDF allows no change of colour or pen between a path and its painting.
  if (fill) document.fillColor(fill);
  if (stroke) {
    document.strokeColor(stroke.colour).lineWidth(stroke.width);
    document.lineCap(stroke.round ? 'round' : 'butt').lineJoin(stroke.round ? 'round' : 'miter');
  }
  document.path(path);
  if (fill && stroke) document.fillAndStroke();
  else if (fill) document.fill();
  else document.stroke();
}

function paintText(document: Document, { text, x, y, size, align }: Text): void {
  // PDFKit shapes word by word, from a cache. Given features it shapes the whole line, which is several times
  // slower but keeps right-to-left words in order.
  const features = RIGHT_TO_LEFT.test(text) ? [] : undefined;
  const options: PDFKit.Mixins.TextOptions = { lineBreak: false, baseline: 'alphabetic', features };
  document.fillColor(INK).fontSize(size);
  document.text(text, x - SHIFT[align] * document.widthOfString(text, options), y, options);
}
