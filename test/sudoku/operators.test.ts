import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Rng } from '../../src/random/rng.ts';
import { decode, encode } from '../../src/sudoku/encoding.ts';
import { fixtureGrid } from '../../src/sudoku/fixtures.ts';
import { formatGrid, parseDigits } from '../../src/sudoku/grid.ts';
import { componentsOf, OBJECTIVE_NAMES } from '../../src/sudoku/objectives.ts';
import { Histogram } from '../../src/sudoku/search/histogram.ts';
import { kernel, loadProblem, order, seedKernel, vectorAt } from '../../src/sudoku/search/kernel.ts';
import { orderCrossover } from '../../src/sudoku/search/order-crossover.ts';
import { costOf, offsetOf, Population, penaltyOfMember, tokens } from '../../src/sudoku/search/population.ts';
import { SwapBoard } from '../../src/sudoku/search/swap-board.ts';
import { crowdingOf, depthsOf } from '../oracles/pareto.ts';
import { clashesWithClue, metricsOf, objectiveOf } from '../oracles/sudoku.ts';
import { anyPuzzle, withBlanks } from '../support/sudoku.ts';

const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);
const anyEncoding = fc.constantFrom('block', 'token');

/** A population whose parents and offspring are random and scored. */
function setUp(
  puzzle,
  { encoding: name = 'block', objective = 'penalty', preprocess = 'none', size = 20, seed = 1 } = {},
) {
  const encoding = encode(parseDigits(puzzle), name, preprocess);
  const dimensions = componentsOf(objective, name).length;
  loadProblem(encoding, objective, 2 * size);
  seedKernel(new Rng(seed));
  const population = new Population(encoding, size, dimensions);
  population.randomiseOffspring();
  population.keepOffspring();
  population.randomiseOffspring();
  kernel.score(0, 2 * size);
  const tokensOf = (member) => [...tokens.subarray(offsetOf(member), offsetOf(member) + encoding.size)];
  const gridOf = (member) => {
    const grid = encoding.clues.slice();
    decode(encoding, tokens, offsetOf(member), grid);
    return formatGrid(grid);
  };
  const isPermutation = (member) =>
    tokensOf(member)
      .map((token, position) => encoding.starts[position] + token)
      .sort((a, b) => a - b)
      .every((token, i) => token === i);
  const vectorOf = (member) =>
    dimensions > 1 ? vectorAt(tokens, offsetOf(member), dimensions) : [costOf(member)];
  return { encoding, population, tokensOf, gridOf, isPermutation, vectorOf };
}

describe('scoring', () => {
  it('gives every member its penalty and objective', () => {
    fc.assert(
      fc.property(
        anyPuzzle(),
        anyEncoding,
        fc.constantFrom(...OBJECTIVE_NAMES),
        (puzzle, encoding, objective) => {
          const { gridOf, vectorOf } = setUp(puzzle, { encoding, objective, size: 9 });
          for (const member of range(0, 18)) {
            expect(penaltyOfMember(member)).toBe(metricsOf(gridOf(member)).penalty);
            expect(vectorOf(member)).toEqual(objectiveOf(gridOf(member), objective, encoding));
          }
        },
      ),
    );
  });

  it('follows swaps incrementally, and foresees what each does to the excess', () => {
    const changes = fc.array(fc.integer({ min: -3, max: 4 }), { minLength: 15 });
    fc.assert(
      fc.property(anyPuzzle(), anyEncoding, changes, (puzzle, name, wanted) => {
        const board = new SwapBoard(setUp(puzzle, { encoding: name }).encoding, new Rng(1));
        board.randomise();
        for (const change of wanted) {
          const before = metricsOf(formatGrid(board.grid));
          expect(board.penalty).toBe(before.penalty);
          board.setChances((offered) => Number(offered === change));
          if (board.trySwaps(4000) > 4000) continue;
          board.swap();
          expect(metricsOf(formatGrid(board.grid)).duplicateExcess).toBe(before.duplicateExcess + change);
        }
      }),
    );
  });

  it('lets each swap through with its own chance', () => {
    const board = new SwapBoard(setUp(fixtureGrid('sato-106')).encoding, new Rng(1));
    board.randomise();
    board.setChances(() => 0.2);
    const waits = range(0, 20_000).map(() => board.trySwaps(3));
    [0.2, 0.16, 0.128, 0.512].forEach((share, i) => {
      expect(waits.filter((tried) => tried === i + 1).length / waits.length).toBeCloseTo(share, 1.7);
    });
  });
});

describe('sampling', () => {
  const anyWalk = fc.constantFrom('shuffled-nodes', 'ordered-nodes', 'edges');

  it('gives permutations, however lopsided the weights', () => {
    const settings = fc.record({
      encoding: anyEncoding,
      preprocess: fc.constantFrom('none', 'candidates'),
      seed: fc.nat(),
    });
    fc.assert(
      fc.property(
        anyPuzzle(),
        settings,
        anyWalk,
        fc.constantFrom(0, 2, 5),
        (puzzle, options, walk, cutPoints) => {
          const { encoding, population, isPermutation } = setUp(puzzle, options);
          const histogram = new Histogram(encoding, walk);
          const rng = new Rng(options.seed);
          histogram.entries.set(histogram.entries.map(() => [0, 1e-9, 1, 1e9][rng.below(4)]));
          histogram.sample(population, cutPoints);
          return range(0, 40).every(isPermutation);
        },
      ),
    );
  });

  // One box with three blanks, so that every outcome's probability can be worked out.
  const WEIGHTS = [
    [6, 3, 1],
    [1, 2, 7],
    [4, 1, 5],
  ];
  const PERMUTATIONS = ['012', '021', '102', '120', '201', '210'].map((text) => [...text].map(Number));
  const ROUTES = {
    'shuffled-nodes': PERMUTATIONS,
    'ordered-nodes': [[0, 1, 2]],
    edges: [
      [0, 1, 2],
      [1, 2, 0],
      [2, 0, 1],
    ],
  };

  function chance(child, parent, walk, route, copied) {
    return route.reduce((product, position, step) => {
      if (step < copied) return child[position] === parent[position] ? product : 0;
      const row =
        walk !== 'edges' ? WEIGHTS[position] : step === 0 ? [1, 1, 1] : WEIGHTS[child[route[step - 1]]];
      return (
        (product * row[child[position]]) /
        route.slice(step).reduce((total, later) => total + row[child[later]], 0)
      );
    }, 1);
  }

  it.each(Object.keys(ROUTES).flatMap((walk) => [0, 2, 3].map((cutPoints) => [walk, cutPoints])))(
    'draws %s with %i cut points at the right probabilities',
    (walk, cutPoints) => {
      const size = 10_000;
      const parent = [2, 0, 1];
      const { encoding, population, tokensOf } = setUp(withBlanks([0, 1, 2]), { size });
      for (const member of range(0, size)) tokens.set(parent, offsetOf(member));
      const histogram = new Histogram(encoding, walk);
      histogram.entries.set(WEIGHTS.flat());
      histogram.sample(population, cutPoints);
      const children = range(size, 2 * size).map((member) => tokensOf(member).join(''));
      const copiedChances = { 0: [1], 2: [1 / 3, 1 / 3, 1 / 3], 3: [1 / 9, 3 / 9, 5 / 9] }[cutPoints];
      let chiSquare = 0;
      for (const child of PERMUTATIONS) {
        const chances = ROUTES[walk].flatMap((route) =>
          copiedChances.map((p, copied) => p * chance(child, parent, walk, route, copied)),
        );
        const expected = (size * chances.reduce((a, b) => a + b)) / ROUTES[walk].length;
        chiSquare += (children.filter((it) => it === child.join('')).length - expected) ** 2 / expected;
      }
      // The 99.9th percentile at five degrees of freedom.
      expect(chiSquare).toBeLessThan(20.5);
    },
  );

  it.each(['shuffled-nodes', 'edges'])(
    'reproduces the one member that %s were counted from, in a group of 57',
    (walk) => {
      const { encoding, population, tokensOf } = setUp(fixtureGrid('sato-106'), { encoding: 'token' });
      const histogram = new Histogram(encoding, walk);
      histogram.add(0, 1);
      histogram.sample(population);
      const ring = `,${tokensOf(0)},${tokensOf(0)},`;
      const copies = range(20, 40).filter((child) =>
        walk === 'edges' ? ring.includes(`,${tokensOf(child)},`) : ring.startsWith(`,${tokensOf(child)},`),
      );
      expect(copies.length).toBeGreaterThanOrEqual(18);
    },
  );

  it.each(['block', 'token'])(
    'under candidates, places a clashing digit only when all that are left clash (%s)',
    (name) => {
      const puzzle = fixtureGrid('sato-106');
      const { encoding, population, gridOf } = setUp(puzzle, { encoding: name, preprocess: 'candidates' });
      const histogram = new Histogram(encoding, 'ordered-nodes');
      histogram.entries.fill(1);
      histogram.sample(population);
      for (const grid of range(20, 40).map(gridOf)) {
        encoding.cells.forEach((cell, position) => {
          const left = range(position, encoding.ends[position]).map((later) => grid[encoding.cells[later]]);
          expect(clashesWithClue(puzzle, cell, grid[cell])).toBe(
            left.every((digit) => clashesWithClue(puzzle, cell, digit)),
          );
        });
      }
    },
  );
});

describe('order crossover', () => {
  it("gives the textbook's child", () => {
    const encoding = { starts: Array(9).fill(0), ends: Array(9).fill(9) };
    const donor = [4, 5, 2, 1, 8, 7, 6, 9, 3];
    const all = Uint8Array.from([...range(1, 10), ...donor, ...donor]);
    orderCrossover(encoding, all, 0, 9, 18, 3, 7);
    expect([...all.subarray(18)]).toEqual([2, 1, 8, 4, 5, 6, 7, 9, 3]);
  });

  it('keeps the segment, leaves other groups alone, and gives permutations', () => {
    fc.assert(
      fc.property(anyPuzzle(), anyEncoding, fc.nat(), fc.nat(), (puzzle, name, a, b) => {
        const { encoding, population, tokensOf, isPermutation } = setUp(puzzle, { encoding: name });
        const [from, last] = [a % encoding.size, b % encoding.size].sort((x, y) => x - y);
        population.copy(1, 2);
        orderCrossover(encoding, tokens, offsetOf(0), offsetOf(1), offsetOf(2), from, last + 1);
        expect(isPermutation(2)).toBe(true);
        expect(tokensOf(2).slice(from, last + 1)).toEqual(tokensOf(0).slice(from, last + 1));
        expect(tokensOf(2).slice(encoding.ends[last])).toEqual(tokensOf(1).slice(encoding.ends[last]));
      }),
    );
  });
});

describe('selection', () => {
  const anySettings = (objectives) =>
    fc.record({
      encoding: anyEncoding,
      objective: fc.constantFrom(...objectives),
      size: fc.integer({ min: 2, max: 40 }),
      seed: fc.nat(),
    });

  it('ranks by Pareto depth, then crowding distance', () => {
    fc.assert(
      fc.property(anyPuzzle(), anySettings(OBJECTIVE_NAMES.slice(2)), (puzzle, settings) => {
        const { population, vectorOf } = setUp(puzzle, settings);
        const members = range(0, 2 * settings.size);
        const vectors = members.map(vectorOf);
        population.compareGenerations();
        expect(members.map((member) => costOf(member) >> 16)).toEqual(depthsOf(vectors));
        crowdingOf(vectors, [...order.subarray(0, members.length)]).forEach((distance, member) => {
          const stored = 0xffff - (costOf(member) & 0xffff);
          expect(stored === 0xffff ? Number.POSITIVE_INFINITY : stored / 4096).toBeCloseTo(distance, 3);
        });
        const parents = depthsOf(vectors.slice(0, settings.size));
        expect(population.nonDominatedShare()).toBe(
          parents.filter((depth) => depth === 0).length / settings.size,
        );
      }),
    );
  });

  it('keeps the best half, and lists parents best first', () => {
    fc.assert(
      fc.property(anyPuzzle(), anySettings(['penalty', 'duplicates']), (puzzle, settings) => {
        const { population } = setUp(puzzle, settings);
        const costs = range(0, 2 * settings.size)
          .map(costOf)
          .sort((a, b) => a - b);
        population.keepBest();
        expect([...population.rankParents().subarray(0, settings.size)].map(costOf)).toEqual(
          costs.slice(0, settings.size),
        );
      }),
    );
  });
});
