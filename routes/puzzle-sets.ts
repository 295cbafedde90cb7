import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { IdParams, PageQuery } from '../src/contracts/common.ts';
import { PuzzlePage, PuzzleSet, PuzzleSetPage, PuzzlesQuery } from '../src/contracts/puzzle-sets.ts';
import { drawSeed } from '../src/random/seed.ts';
import type { Services } from '../src/services.ts';
import { PuzzleSets } from '../src/store/puzzle-sets.ts';
import { puzzleUploadRoutes } from './puzzle-uploads.ts';

const tags = ['sudoku'];
const UNKNOWN_SET = 'There is no such set.';

export const puzzleSetRoutes: FastifyPluginAsyncZod<Services> = async (app, services) => {
  const sets = new PuzzleSets(services.database);
  await app.register(puzzleUploadRoutes, services);

  app.get(
    '/sudoku/puzzle-sets',
    {
      schema: {
        operationId: 'listPuzzleSets',
        summary: 'List the stored puzzle sets',
        description: 'Newest first. With API keys, each key sees only its own sets.',
        tags,
        querystring: PageQuery,
        response: { 200: PuzzleSetPage },
      },
    },
    (request) => sets.list(request.owner, request.query),
  );

  app.get(
    '/sudoku/puzzle-sets/:id',
    {
      schema: {
        operationId: 'getPuzzleSet',
        summary: 'Describe a puzzle set',
        description: 'Its name, its size and the range of its ratings.',
        tags,
        params: IdParams,
        response: { 200: PuzzleSet },
        errors: { 404: UNKNOWN_SET },
      },
    },
    (request) => sets.get(request.owner, request.params.id),
  );

  app.get(
    '/sudoku/puzzle-sets/:id/puzzles',
    {
      schema: {
        operationId: 'listPuzzles',
        summary: "List, filter or sample a set's puzzles",
        description:
          'In file order. These are the puzzles that an experiment with the same filter, sample and seed runs.',
        tags,
        params: IdParams,
        querystring: PuzzlesQuery,
        response: { 200: PuzzlePage },
        errors: {
          404: UNKNOWN_SET,
          422: 'The set has no ratings to filter by, or fewer matches than `sample`.',
        },
      },
    },
    async ({ owner, params, query }) => {
      const seed = query.seed ?? drawSeed();
      const page = await sets.page(owner, params.id, query, seed);
      return query.sample === undefined ? page : { ...page, seed };
    },
  );

  app.delete(
    '/sudoku/puzzle-sets/:id',
    {
      schema: {
        operationId: 'deletePuzzleSet',
        summary: 'Delete a puzzle set',
        description: 'Experiments keep their own copies of its puzzles.',
        tags,
        params: IdParams,
        response: { 204: z.null().describe('The set is gone.') },
        errors: { 404: UNKNOWN_SET },
      },
    },
    async (request, reply) => {
      await sets.delete(request.owner, request.params.id);
      return reply.code(204).send(null);
    },
  );
};
