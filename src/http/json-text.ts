import type { FastifyReply } from 'fastify';

/** Sends JSON that a thread has already written, so that a large reply costs the event loop nothing. */
export function sendJsonText(reply: FastifyReply, json: string | Buffer): FastifyReply {
  return reply.type('application/json; charset=utf-8').send(json);
}
