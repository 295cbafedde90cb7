import { Refusal } from '../../refusal.ts';
import { counted } from '../../text/wording.ts';

/** Exactly one grid, as 81 digits with 0 for a blank. Clashes are not checked. */
export function readGrid(input: string | (number | null)[][], path: string): string {
  const text =
    typeof input === 'string' ? input : input.flatMap((row) => row.map((cell) => cell ?? 0)).join('');
  const digits = text.replace(/[\s,|]/g, '').replaceAll('.', '0');
  if (/^\d{81}$/.test(digits)) return digits;
  throw new Refusal('malformed', `${path} has ${counted(digits.length, 'cell')}; a grid has 81`, path);
}
