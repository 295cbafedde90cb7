import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { CATALOGUE, Catalogue } from '../src/contracts/catalogue.ts';
import { EvaluateRequest, Evaluation, Solution, SolveRequest } from '../src/contracts/sudoku.ts';
import { whenClientLeaves } from '../src/http/client-gone.ts';
import type { Services } from '../src/services.ts';

const tags = ['sudoku'];

export const sudokuRoutes: FastifyPluginAsyncZod<Services> = async (app, { quick }) => {
  app.get(
    '/sudoku/catalogue',
    {
      schema: {
        operationId: 'getCatalogue',
        summary: 'List fixtures, encodings, objectives and algorithms',
        description: "With each algorithm's parameters, and an experiment's defaults and limits.",
        tags,
        response: { 200: Catalogue },
      },
    },
    () => CATALOGUE,
  );

  app.post(
    '/sudoku/evaluate',
    {
      schema: {
        operationId: 'evaluateGrid',
        summary: 'Score a full grid',
        description: 'Its metrics, every objective, and the prime product of each row, column and box.',
        tags,
        body: EvaluateRequest,
        response: { 200: Evaluation },
      },
    },
    ({ body }, reply) =>
      quick.run('sudoku.evaluate', body.grid, { weight: 'light', signal: whenClientLeaves(reply) }),
  );

  app.post(
    '/sudoku/solve',
    {
      schema: {
        operationId: 'solvePuzzle',
        summary: 'Solve a puzzle exactly',
        description: 'Says whether it has no solution, one, or many.',
        tags,
        body: SolveRequest,
        response: { 200: Solution },
        errors: { 422: 'Two clues clash.' },
      },
    },
    ({ body }, reply) =>
      quick.run('sudoku.solve', body.puzzle, { weight: 'light', signal: whenClientLeaves(reply) }),
  );
};
