import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { documented } from '../src/contracts/common.ts';
import type { Services } from '../src/services.ts';
import { VERSION } from '../src/version.ts';

const Status = documented(z.object({ status: z.literal('ok'), version: z.string() }), {
  id: 'Status',
  description: 'The node is well.',
  example: { status: 'ok', version: '1.0.0' },
});

export const statusRoutes: FastifyPluginAsyncZod<Services> = async (app) => {
  app.get(
    '/health',
    {
      schema: {
        operationId: 'getHealth',
        summary: 'Whether the process is alive',
        tags: ['operations'],
        response: { 200: Status },
      },
    },
    () => ({ status: 'ok' as const, version: VERSION }),
  );
};
