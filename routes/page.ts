import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync } from 'fastify';

const BUILT_PAGE = fileURLToPath(new URL('.', import.meta.resolve('#web/index.html')));

/** The page holds no data, so it needs no key: it asks for one when the API does. */
export const pageRoutes: FastifyPluginAsync = async (app) => {
  await app.register(fastifyStatic, { root: BUILT_PAGE, serve: false });
  const hidden = { schema: { hide: true } };
  app.get('/', hidden, (_request, reply) => reply.sendFile('index.html'));
  for (const file of ['main.js', 'main.css', 'favicon.svg']) {
    app.get(`/assets/${file}`, hidden, (_request, reply) => reply.sendFile(file));
  }
};
