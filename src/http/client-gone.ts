import type { FastifyReply } from 'fastify';

/** Aborts when the connection closes before the reply has been sent. */
export function whenClientLeaves(reply: FastifyReply): AbortSignal {
  if (reply.raw.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  reply.raw.once('close', () => {
    if (!reply.raw.writableFinished) controller.abort();
  });
  return controller.signal;
}
