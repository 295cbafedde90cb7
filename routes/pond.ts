import { buffer } from 'node:stream/consumers';
import type { FastifyReply } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import {
  DiagramRequest,
  DistributionReply,
  DistributionRequest,
  ExpectationReply,
  ExpectationRequest,
  SimulationReply,
  SimulationRequest,
} from '../src/contracts/pond.ts';
import { whenClientLeaves } from '../src/http/client-gone.ts';
import { acceptFiles } from '../src/http/files.ts';
import { sendAs } from '../src/http/written-reply.ts';
import { reduceToBasins } from '../src/pond/basins.ts';
import { countsCost, requireCountable } from '../src/pond/counts.ts';
import { diagramCost } from '../src/pond/diagram/draw.ts';
import { chooseForms, expectationCost } from '../src/pond/expectation.ts';
import { requireCapacity } from '../src/pond/limits.ts';
import { probabilitiesCost } from '../src/pond/probabilities.ts';
import { chooseTrials, simulationCost } from '../src/pond/simulation.ts';
import { drawSeed } from '../src/random/seed.ts';
import type { Services } from '../src/services.ts';
import type { RunOptions } from '../workers/quick-pool.ts';

const LIGHT_NANOSECONDS = 5e6;

function runOptions(cost: number, reply: FastifyReply): RunOptions {
  return { weight: cost <= LIGHT_NANOSECONDS ? 'light' : 'heavy', signal: whenClientLeaves(reply) };
}

/** A plugin of its own, because no other pond route reads files. */
const expectationRoute: FastifyPluginAsyncZod<Pick<Services, 'quick'>> = async (app, { quick }) => {
  acceptFiles(app, ({ bytes }) => buffer(bytes));
  app.post(
    '/pond/expectation',
    {
      schema: {
        operationId: 'getPondExpectation',
        summary: 'The expected number of drops until the turtle is wet',
        description:
          'Reduces the pond to basins and gives E[X] as a fraction, a float and a residue. ' +
          'A body of any other type is a contest input file, plain, gzipped or in a form, and the reply is then its output file.',
        tags: ['pond'],
        body: ExpectationRequest,
        requestFiles: { 'text/plain': { example: '2\n3\n2 1 3\n2\n1 2\n' } },
        response: { 200: ExpectationReply },
        replyFiles: { 'text/plain': { example: 'Case #1: 444444449\nCase #2: 2\n' } },
        errors: {
          400: 'A field is wrong, or a file has a wrong count or a bad number, named by case and line.',
          422: 'The pond is beyond the limit of a form that was asked for or of every form, or a file costs too much.',
        },
      },
    },
    async ({ body }, reply) => {
      if (Buffer.isBuffer(body)) {
        // A file's cost is known only once a thread has read it.
        const output = await quick.run(
          'pond.contestOutput',
          body,
          runOptions(Number.POSITIVE_INFINITY, reply),
        );
        return sendAs(reply, 'text', output);
      }
      const { depths } = body;
      const pond = reduceToBasins(depths);
      const choice = chooseForms(pond, body.forms);
      const options = runOptions(expectationCost(pond, choice.forms), reply);
      return sendAs(reply, 'json', await quick.run('pond.expectationJson', { depths, ...choice }, options));
    },
  );
};

export const pondRoutes: FastifyPluginAsyncZod<Services> = async (app, { quick }) => {
  await app.register(expectationRoute, { quick });

  app.post(
    '/pond/distribution',
    {
      schema: {
        operationId: 'getPondDistribution',
        summary: 'The whole distribution of the drop that wets the turtle',
        description:
          'Probabilities, survival, moments and quantiles, and on request the exact counts H and S.',
        tags: ['pond'],
        body: DistributionRequest,
        response: { 200: DistributionReply },
        errors: { 422: 'The capacity is beyond the limit, or H and S would be too large.' },
      },
    },
    async ({ body }, reply) => {
      const pond = reduceToBasins(body.depths);
      requireCapacity(pond);
      if (body.counts) requireCountable(pond);
      const options = runOptions(probabilitiesCost(pond) + (body.counts ? countsCost(pond) : 0), reply);
      return sendAs(reply, 'json', await quick.run('pond.distributionJson', body, options));
    },
  );

  app.post(
    '/pond/simulation',
    {
      schema: {
        operationId: 'simulatePond',
        summary: 'Estimate the expectation by letting it rain',
        description:
          'Follows the drop rules themselves and not the basin formula, so it is an independent check.',
        tags: ['pond'],
        body: SimulationRequest,
        response: { 200: SimulationReply },
        errors: {
          422: 'The capacity is beyond the limit, or there are too many trials for a pond of this size.',
        },
      },
    },
    async ({ body }, reply) => {
      const { depths, seed = drawSeed() } = body;
      const pond = reduceToBasins(depths);
      const trials = chooseTrials(pond, body.trials);
      const options = runOptions(simulationCost(pond, trials), reply);
      return sendAs(reply, 'json', await quick.run('pond.simulationJson', { depths, trials, seed }, options));
    },
  );

  app.post(
    '/pond/diagram',
    {
      schema: {
        operationId: 'drawPond',
        summary: 'A cross-section of the pond',
        description:
          'An SVG picture of the turtle, the ridges and the full basins, with their capacities and widths.',
        tags: ['pond'],
        body: DiagramRequest,
        replyFiles: {
          'image/svg+xml': { example: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 600"' },
        },
        errors: { 422: 'The capacity is beyond the limit.' },
      },
    },
    async ({ body: { depths } }, reply) => {
      const pond = reduceToBasins(depths);
      requireCapacity(pond);
      const svg = await quick.run('pond.diagramSvg', depths, runOptions(diagramCost(pond), reply));
      return sendAs(reply, 'svg', svg);
    },
  );
};
