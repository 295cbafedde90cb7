/**
 * Where nine-row grids start among rows of which some are empty. An empty row may belong to a grid or lie
 * between two. The answer is the only way to cover the used rows with the fewest grids, or else the only evenly
 * spaced way.
 */
export function placeGrids(used: boolean[]): number[] | 'too-few-rows' | 'ambiguous' {
  const latest = latestStarts(used);
  if (latest[0] < 0) return 'too-few-rows';
  const earliest = latestStarts(used.toReversed())
    .map((start) => used.length - 9 - start)
    .reverse();
  if (latest.every((start, i) => start === earliest[i])) return latest;
  const step = (used.length - 9) / (latest.length - 1);
  const evenlySpaced = Number.isInteger(step) && used.every((isUsed, row) => !isUsed || row % step < 9);
  return evenlySpaced ? latest.map((_, i) => i * step) : 'ambiguous';
}

function latestStarts(used: boolean[]): number[] {
  const starts: number[] = [];
  for (let row = used.indexOf(true); row >= 0; row = used.indexOf(true, row + 9)) starts.push(row);
  for (let i = starts.length - 1; i >= 0; i--)
    starts[i] = Math.min(starts[i], (starts[i + 1] ?? used.length) - 9);
  return starts;
}
