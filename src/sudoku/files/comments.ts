/** A spreadsheet's `#REF!,` or `#N/A,` is a broken cell, not a comment. */
const MARK = String.raw`#(?!(?:[A-Z/0]+[!?]|N/A)(?:[,;\t"]|$))|//|/\*`;
const COMMENT = new RegExp(`^[\\s"]*(?:${MARK}|%)`);
/** `#12 530070000…` is a numbered puzzle, and `##3#2#6##…` one with an unknown blank mark. */
const NOT_A_COMMENT = /^\s*#(?: ?\d{1,7}[\s:.,;)]+[\d.]{25}|(?=#*[1-9])[#1-9]{70})/;
const TRAILING_COMMENT = new RegExp(`[\\s,;](?:${MARK})`);

export function isComment(line: string): boolean {
  const start = line.slice(0, 200);
  return COMMENT.test(start) && !NOT_A_COMMENT.test(start);
}

export function withoutComment(text: string): string {
  const start = text.search(TRAILING_COMMENT);
  if (start < 0) return text;
  // In `Puzzle #3 (hard): 5300…` the mark is part of a name.
  if (/[\d.]{25}/.test(text.slice(start)) && !/(?:[\d.]\W{0,3}){25}/.test(text.slice(0, start))) return text;
  return text.slice(0, /\s/.test(text[start]) ? start : start + 1);
}
