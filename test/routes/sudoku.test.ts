import { expect, it } from 'vitest';
import { metricsOf, objectiveOf } from '../oracles/sudoku.ts';
import { expectProblem, labClient, TINY } from '../support/experiments.ts';
import { useService } from '../support/service.ts';
import { EMPTY, ONE_BLANK, SOLVED } from '../support/sudoku.ts';

const service = useService();
const post = (route, body) => service.api.post(`/sudoku/${route}`).send(body);

it('evaluates a wrong grid, with the prime products that show where', async () => {
  const grid = `1${SOLVED.slice(1)}`;
  const { body } = await post('evaluate', { grid }).expect(200);
  expect(body).toMatchObject({ solved: false, metrics: metricsOf(grid) });
  for (const [name, vector] of Object.entries(body.objectives))
    expect(vector).toEqual(objectiveOf(grid, name));
  expect(body.primeProducts.boxes).toEqual([(223_092_870 / 23) * 2, ...Array(8).fill(223_092_870)]);
  await expectProblem(post('evaluate', { grid: ONE_BLANK }), 400, /must be full, but r1c1 is blank/);
});

it('tells no solution, one and many apart', async () => {
  const solve = async (puzzle) => (await post('solve', { puzzle }).expect(200)).body;
  expect(await solve(ONE_BLANK)).toMatchObject({ solutions: 'one', solution: SOLVED });
  expect(await solve(`${'0'.repeat(54)}100000000000100000000000234`)).toMatchObject({
    solutions: 'none',
    solution: null,
  });
  expect(await solve(EMPTY)).toMatchObject({ solutions: 'many' });
  await expectProblem(
    post('solve', { puzzle: `7${'0'.repeat(71)}7${'0'.repeat(8)}` }),
    422,
    /column 1 has two 7s, at r1c1 and r9c1/,
  );
  await expectProblem(post('solve', {}), 400, /puzzle is required/);
});

it.each([{}, { populationSize: 7, encoding: 'token' }])(
  'lists in the catalogue the very parameters that an experiment fills in, given %j',
  async (setting) => {
    const { algorithms } = (await service.api.get('/sudoku/catalogue').query(setting).expect(200)).body;
    const { request } = await labClient(service).submit({
      ...TINY,
      ...setting,
      algorithms: algorithms.map(({ name }) => name),
    });
    const defaults = algorithms.map(({ parameters }) =>
      Object.fromEntries(parameters.map((it) => [it.name, it.default])),
    );
    expect(request.algorithms.map(({ params }) => params)).toEqual(defaults);
  },
);
