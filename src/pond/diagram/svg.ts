type Attributes = Record<string, string | number>;

export const COLOURS = {
  ink: '#1f2933',
  faint: '#52606d',
  paper: '#ffffff',
  ground: '#e3d3b4',
  shore: '#7a6240',
  /** Neighbouring basins alternate. */
  water: ['#a8d5f5', '#a5e3dc'],
  surface: ['#14609e', '#0b7168'],
  ridge: '#c2410c',
  shell: '#3f7d33',
  skin: '#8fc45a',
};

/** Two decimals are finer than any screen, and keep a wide pond's file small. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

/** Nothing is escaped: a diagram holds only numbers and its own wording. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : value}"`)
    .join('');
  return children.length > 0 ? `<${name}${written}>${children.join('')}</${name}>` : `<${name}${written}/>`;
}

export function text(x: number, y: number, content: string, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, content);
}

export function stroke(path: string, colour: string, width: number, attributes: Attributes = {}): string {
  return element('path', { d: path, fill: 'none', stroke: colour, 'stroke-width': width, ...attributes });
}

/** Enough for digits in the usual sans-serif fonts. */
export function textWidth(content: string, fontSize: number): number {
  return content.length * fontSize * 0.62;
}
