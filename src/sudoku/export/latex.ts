import { charactersOf, LABCHAR_DEFINITION, latexText, widthOf } from './latex-text.ts';
import type { Markup } from './markup.ts';

/** A longer label goes on several lines, or shrinking its table to fit would leave it too small to read. */
const LETTERS_PER_LINE = 32;
/** Under half a page. A table breaks between parts: `longtable` would need a package, and fails in two columns. */
const LINES_PER_PART = 24;

const SHRINK_TO_LINE = '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}';

interface Cell {
  latex: string;
  width: number;
  lines: number;
}

export const latex: Markup = {
  preamble: `% Needs \\usepackage{booktabs,graphicx}\n${LABCHAR_DEFINITION}\n`,
  heading: (text) => `\\subsection*{\\raggedright ${breakable(text)}}\n\n`,
  paragraph: (text) => `{\\raggedright ${breakable(text)}\\par}\\smallskip\n\n`,
  table(header, rows, textColumns): string {
    const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
    const columns = header.map((_, i) => (i < textColumns ? 'l' : 'r')).join('');
    // Thousands of pairs repeat a few labels and figures.
    const known = header.map(() => new Map<string, Cell>());
    const cells = rows.map((row) =>
      row.map((text, i) => {
        const cell = known[i].get(text) ?? cellOf(text, i < textColumns);
        known[i].set(text, cell);
        return cell;
      }),
    );
    const parts = partsOf(cells);
    // An unseen row of the widest cells gives all parts the same columns and scale.
    const spacer =
      parts.length > 1
        ? `${line(widest(cells).map((cell) => `\\hphantom{${cell.latex}}`))}[-\\normalbaselineskip]\n`
        : '';
    const top = `\\begin{tabular}{${columns}}\n\\toprule\n${spacer}${line(header.map(latexText))}\n\\midrule\n`;
    return parts
      .map((part) => {
        const body = part.map((row) => `${line(row.map((cell) => cell.latex))}\n`).join('');
        // Not a float: hundreds of those would overflow LaTeX's queue.
        return `\\begin{center}\\footnotesize\n${SHRINK_TO_LINE}{%\n${top}${body}\\bottomrule\n\\end{tabular}}\n\\end{center}\n\n`;
      })
      .join('');
  },
};

/** TeX would let a word that it cannot hyphenate run off the page. */
function breakable(text: string): string {
  return text
    .split(/(\S{16,})/u)
    .map((piece, i) =>
      i % 2
        ? wrap(charactersOf(piece))
            .map((line) => latexText(line.join('')))
            .join('\\allowbreak{}')
        : latexText(piece),
    )
    .join('');
}

function cellOf(text: string, mayWrap: boolean): Cell {
  const lines = mayWrap ? wrap(charactersOf(text)) : [[...text]];
  const written = lines.map((line) => latexText(line.join('')));
  return {
    latex:
      lines.length === 1
        ? written[0]
        : `\\begin{tabular}[t]{@{}l@{}}${written.join('\\\\\\quad ')}\\end{tabular}`,
    width: Math.max(...lines.map(lineWidth)),
    lines: lines.length,
  };
}

function lineWidth(line: string[]): number {
  return line.reduce((sum, character) => sum + widthOf(character), 0);
}

/** Breaks after a space or punctuation where it can. */
function wrap(characters: string[]): string[][] {
  const lines: string[][] = [];
  const line: string[] = [];
  let width = 0;
  for (const character of characters) {
    if (line.length > 0 && width + widthOf(character) > LETTERS_PER_LINE) {
      const breakAt = line.findLastIndex((it) => ' -_,;/'.includes(it)) + 1;
      lines.push(line.splice(0, breakAt || line.length));
      width = lineWidth(line);
    }
    line.push(character);
    width += widthOf(character);
  }
  return [...lines, line];
}

function partsOf(rows: Cell[][]): Cell[][][] {
  const heights = rows.map((row) => Math.max(...row.map(({ lines }) => lines)));
  const total = heights.reduce((sum, height) => sum + height, 0);
  // Parts of equal length, so that the last is not one stray row.
  const length = total / Math.ceil(total / LINES_PER_PART);
  const parts: Cell[][][] = [];
  let above = 0;
  rows.forEach((row, i) => {
    if (above >= parts.length * length) parts.push([]);
    parts[parts.length - 1].push(row);
    above += heights[i];
  });
  return parts;
}

function widest(rows: Cell[][]): Cell[] {
  return rows.reduce((found, row) => found.map((cell, i) => (row[i].width > cell.width ? row[i] : cell)));
}
