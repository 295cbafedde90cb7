import { counted } from '../../text/wording.ts';

/** Text that cannot be read without guessing. The message completes a sentence that starts with the line. */
export class Misread extends Error {
  readonly line: number;

  constructor(line: number, fault: string) {
    super(fault);
    this.line = line;
  }
}

export function wrongCellCount(count: number): string {
  return `has ${counted(count, 'cell')}; a grid has 81${count < 27 ? ' and a row 9' : ''}`;
}
