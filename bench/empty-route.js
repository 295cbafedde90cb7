// The yardstick for request rates: Fastify with one route and nothing else, its logger off.
import Fastify from 'fastify';

const app = Fastify().get('/', () => ({}));
process.on('disconnect', () => process.exit());
process.send(await app.listen({ host: '127.0.0.1', port: 0 }));
