import { randomUUID } from 'node:crypto';
import helmet from '@fastify/helmet';
import Fastify, { type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import { serializerCompiler } from 'fastify-type-provider-zod';
import { serveOpenApi } from '../openapi/setup.ts';
import { cardRoutes } from '../routes/cards.ts';
import { pondRoutes } from '../routes/pond.ts';
import { puzzleSetRoutes } from '../routes/puzzle-sets.ts';
import { statusRoutes } from '../routes/status.ts';
import { NoQuery } from './contracts/common.ts';
import { allowOrigins, guardApi } from './http/access.ts';
import { acceptJson } from './http/bodies.ts';
import { refuseUnknownRoute, replyWithProblem } from './http/problems.ts';
import { validatorCompiler } from './http/validation.ts';
import type { Services } from './services.ts';

export const JSON_BODY_LIMIT = 4 * 1024 * 1024;

/** The HTTP side of the service, not yet listening. */
export async function buildApp(services: Services, log: FastifyBaseLogger): Promise<FastifyInstance> {
  const { config } = services;
  const app = Fastify({
    loggerInstance: log,
    genReqId: () => randomUUID(),
    bodyLimit: JSON_BODY_LIMIT,
    frameworkErrors: replyWithProblem,
    // A card's index is a path parameter of over 2,000 digits.
    routerOptions: { maxParamLength: 8192 },
    forceCloseConnections: true,
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(replyWithProblem);
  app.setNotFoundHandler(refuseUnknownRoute);
  acceptJson(app);
  await app.register(helmet);
  await allowOrigins(app, config.CORS_ORIGINS);
  await serveOpenApi(app);
  await app.register(statusRoutes, services);

  await app.register(async (api) => {
    await guardApi(api, config);
    // A query field that a route does not take is an error, not something to ignore.
    api.addHook('onRoute', (route) => {
      route.schema = { querystring: NoQuery, ...route.schema };
    });
    await api.register(pondRoutes, services);
    await api.register(cardRoutes, services);
    await api.register(puzzleSetRoutes, services);
  });
  return app;
}
