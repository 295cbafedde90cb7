import { counted } from '../../text/wording.ts';
import { Misread } from './found.ts';

interface Figure {
  value: number;
  line: number;
}

/** Accounts for numbers on lines of their own. Each must give a size, a count or a place, or it may be a cut puzzle. */
export class Numbering {
  private waiting: Figure[] = [];
  private count: Figure | undefined;
  private last = Number.NaN;
  private grids = 0;
  private fullGrids = 0;

  number(value: number, line: number): void {
    if (this.waiting.push({ value, line }) > 2) this.settle(this.waiting.splice(0, 1));
  }

  grid(size: number, isFull: boolean, mayHaveSize: boolean): void {
    if (this.waiting.length > 0) {
      const [a, b] = this.waiting.map(({ value }) => value);
      const isSize = (value: number): boolean => value === size || value * value === size;
      // Lloyd & Amos's files give the side of a box, and then a number that means nothing.
      if (mayHaveSize && (isSize(a) || a * b === size)) this.waiting = [];
      else if (mayHaveSize && isSize(b)) this.waiting.pop();
      this.settle(this.waiting.splice(0));
    }
    this.grids++;
    if (isFull) this.fullGrids++;
  }

  end(): void {
    const { count, grids, fullGrids, waiting } = this;
    if (waiting.length > 0 && (grids === 0 || waiting[0].value !== grids)) throw stray(waiting[0]);
    if (count && count.value !== grids && count.value !== grids - fullGrids) {
      throw stray(count, ` (the file has ${counted(grids - fullGrids || grids, 'puzzle')})`);
    }
  }

  private settle(figures: Figure[]): void {
    const { grids, fullGrids } = this;
    for (const figure of figures) {
      // Solutions may be numbered again from 1.
      if ([0, 1, grids + 1, grids - fullGrids + 1, this.last + 1].includes(figure.value))
        this.last = figure.value;
      else if (grids === 0 && !this.count) this.count = figure;
      else throw stray(figure);
    }
  }
}

function stray({ value, line }: Figure, aside = ''): Misread {
  return new Misread(
    line,
    `has only the number ${value}, which is not a grid and neither counts nor numbers the puzzles${aside}`,
  );
}
