import { execFileSync, spawnSync } from 'node:child_process';
import { describeNeeding } from './requirements.ts';

export const describeWithPoppler = describeNeeding('Poppler', !spawnSync('pdftotext', ['-v']).error);

/** Each page of a PDF as Poppler paints it in grey. `dark` lists the millimetre positions darker than a level. */
export function greyPages(input, pixelsPerMm) {
  let rest = execFileSync('pdftoppm', ['-gray', '-r', `${25.4 * pixelsPerMm}`, '-'], {
    input,
    maxBuffer: 1e9,
  });
  const pages = [];
  while (rest.length > 0) {
    const [header, columns, rows] = /^P5\s(\d+) (\d+)\s255\s/.exec(rest.toString('latin1', 0, 30));
    const pixels = rest.subarray(header.length, header.length + columns * rows);
    rest = rest.subarray(header.length + pixels.length);
    const positionOf = (at) => [at % columns, Math.floor(at / columns)].map((it) => (it + 0.5) / pixelsPerMm);
    pages.push({
      width: columns / pixelsPerMm,
      height: rows / pixelsPerMm,
      at: (x, y) => pixels[Math.floor(y * pixelsPerMm) * columns + Math.floor(x * pixelsPerMm)],
      dark(level = 128) {
        const found = [];
        for (let at = 0; at < pixels.length; at++) if (pixels[at] < level) found.push(positionOf(at));
        return found;
      },
    });
  }
  return pages;
}

/** How far the ink reaches from the middle of a page. */
export const reachOf = ({ width, height, dark }) =>
  dark().reduce((most, [x, y]) => Math.max(most, Math.hypot(x - width / 2, y - height / 2)), 0);

/** The box around some positions. */
export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]).sort((a, b) => a - b));
  return { left: xs[0], right: xs.at(-1), top: ys[0], bottom: ys.at(-1) };
}
