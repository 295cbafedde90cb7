import { encode } from '../encoding.ts';
import type { Grid } from '../grid.ts';
import { isScalar, OBJECTIVE_NAMES, OBJECTIVES, type ObjectiveName } from '../objectives.ts';
import { kernel, loadProblem, memberBytes, vectorAt } from './kernel.ts';
import { costOf } from './population.ts';

/** Every objective of a full grid, from the very code that the search uses, without `token`'s extra component. */
export function objectivesOf(grid: Grid): Record<ObjectiveName, number[]> {
  // With no blanks there is nothing to permute, and `token` assumes nothing about the boxes.
  const encoding = encode(grid, 'token', 'none');
  const entries = OBJECTIVE_NAMES.map((name) => {
    loadProblem(encoding, name, 1);
    kernel.score(0, 1);
    return [
      name,
      isScalar(name) ? [costOf(0)] : vectorAt(memberBytes, 0, OBJECTIVES[name].components.length),
    ];
  });
  return Object.fromEntries(entries);
}
