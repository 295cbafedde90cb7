import type { DistributionReply, ExpectationReply, PondShape } from '../../src/contracts/pond.ts';
import { type Pond, reduceToBasins } from '../../src/pond/basins.ts';
import { solveContest } from '../../src/pond/contest.ts';
import { countTables } from '../../src/pond/counts.ts';
import { drawPond } from '../../src/pond/diagram/draw.ts';
import { distribution } from '../../src/pond/distribution.ts';
import { expectation, type FormChoice } from '../../src/pond/expectation.ts';
import { simulate } from '../../src/pond/simulation.ts';
import { wholeText } from '../../src/text/saved-file.ts';

/** The limit on the body, which a gzipped file has again once unpacked. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;

// Each task returns the finished text of its reply, so the event loop serialises nothing.

export function expectationJson({ depths, forms, omitted }: { depths: number[] } & FormChoice): string {
  const pond = reduceToBasins(depths);
  return JSON.stringify({
    ...shapeOf(pond),
    ...expectation(pond, forms),
    omitted,
  } satisfies ExpectationReply);
}

export async function contestOutput(file: Uint8Array): Promise<string> {
  return solveContest(await wholeText(file, MAX_FILE_BYTES));
}

export function distributionJson(request: {
  depths: number[];
  quantiles: number[];
  counts: boolean;
}): string {
  const pond = reduceToBasins(request.depths);
  return JSON.stringify({
    ...shapeOf(pond),
    ...distribution(pond, request.quantiles),
    ...(request.counts && countTables(pond)),
  } satisfies DistributionReply);
}

export function simulationJson({
  depths,
  trials,
  seed,
}: {
  depths: number[];
  trials: number;
  seed: number;
}): string {
  return JSON.stringify(simulate(depths, trials, seed));
}

export function diagramSvg(depths: number[]): string {
  return drawPond(depths);
}

function shapeOf({ basins, capacity, ridges }: Pond): PondShape {
  return {
    basins: basins.map(({ capacity, width }) => ({ capacity, width })),
    totalCapacity: capacity,
    layout: basins.map(({ start, width, waterLevel }) => ({
      first: start,
      last: start + width - 1,
      waterLevel,
    })),
    ridges,
  };
}
