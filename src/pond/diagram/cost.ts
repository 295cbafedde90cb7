import type { Pond } from '../basins.ts';

/** Rough nanoseconds. It stands apart from the drawing so that weighing a request loads no font. */
export function diagramCost({ columns, ridges }: Pond): number {
  return 2000 * columns + 10_000 * ridges.length;
}
