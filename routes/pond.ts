import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { Services } from '../src/services.ts';

export const pondRoutes: FastifyPluginAsyncZod<Services> = async () => {};
