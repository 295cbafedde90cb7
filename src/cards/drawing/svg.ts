import { FONT_FAMILY } from './font.ts';
import { type Drawing, type Group, INK, type Mark, type Path, rounded } from './marks.ts';

/** A standalone picture at its true size. It has no script, style or link, so it is safe to inline. */
export function toSvg({ label, width, height, marks }: Drawing): string {
  const clips = new Map<string, string>();
  const body = marks.map((mark) => element(mark, clips)).join('');
  const defs = [...clips].map(([id, path]) => `<clipPath id="${id}"><path d="${path}"/></clipPath>`).join('');
  const [w, h] = [width, height].map(rounded);
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${w}mm" height="${h}mm" viewBox="0 0 ${w} ${h}" role="img"` +
    ` font-family="${FONT_FAMILY}" fill="${INK}"><title>${escaped(label)}</title>${defs}${body}</svg>`
  );
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function element(mark: Mark, clips: Map<string, string>): string {
  if ('path' in mark) return pathElement(mark);
  if ('marks' in mark) return groupElement(mark, clips);
  const { text, x, y, size, align } = mark;
  return `<text x="${rounded(x)}" y="${rounded(y)}" font-size="${rounded(size)}" text-anchor="${align}">${escaped(text)}</text>`;
}

function pathElement({ path, fill = 'none', stroke }: Path): string {
  const pen = stroke ? ` stroke="${stroke.colour}" stroke-width="${stroke.width}"` : '';
  const ends = stroke?.round ? ' stroke-linecap="round" stroke-linejoin="round"' : '';
  return `<path d="${path}" fill="${fill}"${pen}${ends}/>`;
}

function groupElement(
  { marks, x = 0, y = 0, degrees = 0, scale = 1, clip }: Group,
  clips: Map<string, string>,
): string {
  const steps = [
    x || y ? `translate(${rounded(x)} ${rounded(y)})` : '',
    degrees ? `rotate(${rounded(degrees)})` : '',
    scale === 1 ? '' : `scale(${rounded(scale)})`,
  ].filter(Boolean);
  let attributes = steps.length > 0 ? ` transform="${steps.join(' ')}"` : '';
  if (clip) {
    // Pictures inlined in one page share their ids, which is harmless: equal ids have equal outlines.
    const id = `puzzle-lab-${clip.id}`;
    clips.set(id, clip.path);
    attributes += ` clip-path="url(#${id})"`;
  }
  return `<g${attributes}>${marks.map((mark) => element(mark, clips)).join('')}</g>`;
}
