/** Turns plain text into a document. Everything is escaped here, so no caller can forget to. */
export interface Markup {
  preamble: string;
  heading(text: string): string;
  paragraph(text: string): string;
  /** The first `textColumns` are aligned left, and the numbers after them right. */
  table(header: string[], rows: string[][], textColumns: number): string;
}

function markdownText(text: string): string {
  return (
    text
      .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] ?? '')
      // With a colon, an at sign and `www.` escaped, nothing becomes a link by itself.
      .replace(/[\\`*_[\]|~$#!@]|:(?=\S)|(?<=www)\./gi, '\\$&')
  );
}

const markdown: Markup = {
  preamble: '',
  heading: (text) => `## ${markdownText(text)}\n\n`,
  paragraph: (text) => `${markdownText(text)}\n\n`,
  table(header, rows, textColumns): string {
    const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |\n`;
    const rule = `|${header.map((_, i) => (i < textColumns ? '---|' : '--:|')).join('')}\n`;
    return `${line(header)}${rule}${rows.map(line).join('')}\n`;
  },
};

const LATEX_SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // At the start of a row, these would be read as arguments of the line break before it.
  '[': '{[}',
  '*': '{*}',
  '–': '--',
  '∞': '$\\infty$',
  '†': '\\dag{}',
};

function latexText(text: string): string {
  return text.replace(/[\\~^<>|[*–∞†&%$#_{}]/g, (character) => LATEX_SYMBOLS[character] ?? `\\${character}`);
}

const SHRINK_TO_LINE = '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}';

const latex: Markup = {
  preamble: '% Needs \\usepackage{booktabs,graphicx}\n\n',
  heading: (text) => `\\subsection*{${latexText(text)}}\n\n`,
  paragraph: (text) => `${latexText(text)}\n\n`,
  table(header, rows, textColumns): string {
    const line = (cells: string[]): string => `${cells.map(latexText).join(' & ')} \\\\\n`;
    const columns = header.map((_, i) => (i < textColumns ? 'l' : 'r')).join('');
    const body = `\\toprule\n${line(header)}\\midrule\n${rows.map(line).join('')}\\bottomrule\n`;
    const tabular = `\\begin{tabular}{${columns}}\n${body}\\end{tabular}`;
    // Not a float: hundreds of those would overflow LaTeX's queue.
    return `\\begin{center}\\footnotesize\n${SHRINK_TO_LINE}{%\n${tabular}}\n\\end{center}\n\n`;
  },
};

export const MARKUPS = { markdown, latex };
export type MarkupName = keyof typeof MARKUPS;
