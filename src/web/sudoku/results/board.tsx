import type { VNode } from 'preact';

const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];

function groupsOf(cell: number): number[] {
  return [Math.floor(cell / 9), cell % 9, 3 * Math.floor(cell / 27) + Math.floor((cell % 9) / 3)];
}

function conflicts(grid: string, cell: number): boolean {
  const own = groupsOf(cell);
  return [...grid].some(
    (digit, other) =>
      other !== cell && digit === grid[cell] && groupsOf(other).some((group, i) => group === own[i]),
  );
}

export function Board({ grid, clues }: { grid: string; clues: string }): VNode {
  return (
    <>
      <table class="board" aria-label="Board">
        <tbody>
          {NINE.map((row) => (
            <tr key={row}>
              {NINE.map((column) => {
                const cell = 9 * row + column;
                const marks = [clues[cell] !== '0' && 'clue', conflicts(grid, cell) && 'conflict'].filter(
                  Boolean,
                );
                return (
                  <td key={column} class={marks.join(' ')} aria-label={[grid[cell], ...marks].join(', ')}>
                    <span>{grid[cell]}</span>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="board-key">
        <span class="clue">
          <span>5</span>
        </span>
        clue
        <span>
          <span>5</span>
        </span>
        found
        <span class="conflict">
          <span>5</span>
        </span>
        in conflict
      </p>
    </>
  );
}
