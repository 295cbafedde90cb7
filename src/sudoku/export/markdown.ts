import type { Markup } from './markup.ts';

function markdownText(text: string): string {
  return (
    text
      .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[character] ?? '')
      // With a colon, an at sign and `www.` escaped, nothing becomes a link by itself.
      .replace(/[\\`*_[\]|~$#!@]|:(?=\S)|(?<=www)\./gi, '\\$&')
  );
}

export const markdown: Markup = {
  preamble: '',
  heading: (text) => `## ${markdownText(text)}\n\n`,
  paragraph: (text) => `${markdownText(text)}\n\n`,
  table(header, rows, textColumns): string {
    const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |\n`;
    const rule = `|${header.map((_, i) => (i < textColumns ? '---|' : '--:|')).join('')}\n`;
    return `${line(header)}${rule}${rows.map(line).join('')}\n`;
  },
};
