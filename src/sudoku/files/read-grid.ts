import { Refusal } from '../../refusal.ts';
import { counted, grouped, quoted } from '../../text/wording.ts';
import { zeroBlanks } from './characters.ts';
import { Misread, wrongCellCount } from './misread.ts';
import { scanGrids } from './scanner.ts';

/** Several times the size of any drawing of a grid. */
export const MAX_GRID_TEXT = 10_000;

/** Exactly one grid, in any layout that a file may have, as 81 digits with 0 for a blank. Clashes are not checked. */
export function readGrid(input: string | (number | null)[][], path: string): string {
  if (typeof input !== 'string') return fromArray(input, path);
  return /^[\d.]{81}$/.test(input) ? zeroBlanks(input) : fromText(input, path);
}

function malformed(path: string, fault: string): Refusal {
  return new Refusal('malformed', `${path} ${fault}`, path);
}

function fromArray(rows: (number | null)[][], path: string): string {
  if (rows.length !== 9) throw malformed(path, `has ${counted(rows.length, 'row')}; a grid has 9`);
  let digits = '';
  for (const [r, row] of rows.entries()) {
    if (row.length !== 9) throw malformed(`${path}[${r}]`, `has ${counted(row.length, 'cell')}; a row has 9`);
    for (const [c, cell] of row.entries()) {
      if (cell !== null && !(Number.isInteger(cell) && cell >= 0 && cell <= 9)) {
        throw malformed(
          `${path}[${r}][${c}]`,
          `must be a digit from 1 to 9, or 0 or null for a blank, not ${cell}`,
        );
      }
      digits += cell ?? 0;
    }
  }
  return digits;
}

function fromText(text: string, path: string): string {
  if (text.length > MAX_GRID_TEXT) {
    throw malformed(
      path,
      `has ${grouped(text.length)} characters; a grid may take up to ${grouped(MAX_GRID_TEXT)}`,
    );
  }
  const grids: string[] = [];
  try {
    scanGrids(text, {
      grids: (found) => void grids.push(...found.grids),
      number(value, line): void {
        // A number before the grid is its heading.
        if (grids.length > 0 || /^\d+$/.test(text.trim()))
          throw new Misread(line, wrongCellCount(String(value).length));
      },
    });
  } catch (error) {
    if (!(error instanceof Misread)) throw error;
    throw malformed(path, /[\r\n]/.test(text.trim()) ? `line ${error.line} ${error.message}` : error.message);
  }
  if (grids.length === 1) return grids[0];
  if (grids.length > 1) throw malformed(path, `holds ${grids.length} grids; give exactly one`);
  throw malformed(path, `must be a grid of 81 cells, with 0 or . for a blank, not ${quoted(text)}`);
}
