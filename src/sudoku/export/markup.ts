/** Turns plain text into a document. Everything is escaped here, so no caller can forget to. */
export interface Markup {
  preamble: string;
  heading(text: string): string;
  paragraph(text: string): string;
  /** The first `textColumns` are aligned left, and the numbers after them right. */
  table(header: string[], rows: string[][], textColumns: number): string;
}
