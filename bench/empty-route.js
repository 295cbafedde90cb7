// The yardstick for request rates: Fastify with one route and nothing else. The argument `log` turns its logger on.
import Fastify from 'fastify';

const app = Fastify({ logger: process.argv[2] === 'log' }).get('/', () => ({}));
process.on('disconnect', () => process.exit());
process.send(await app.listen({ host: '127.0.0.1', port: 0 }));
