import type { FastifyReply } from 'fastify';
import { itemCount, type Size } from '../src/cards/card.ts';
import { whenClientLeaves } from '../src/http/client-gone.ts';
import type { RunOptions } from '../workers/quick-pool.ts';

const MEDIA_TYPES = {
  json: 'application/json; charset=utf-8',
  svg: 'image/svg+xml; charset=utf-8',
  pdf: 'application/pdf',
};

export const SVG_FILE = { 'image/svg+xml': { example: '<svg xmlns="http://www.w3.org/2000/svg" …' } };

const LIGHT_ATTRIBUTES = 5000;

/** Sends a body that is already written, so that it is not checked and serialised again. */
export function sendAs(
  reply: FastifyReply,
  format: keyof typeof MEDIA_TYPES,
  body: string | Uint8Array,
): undefined {
  reply.header('content-type', MEDIA_TYPES[format]).send(body);
}

/** The work grows with the attributes in the reply: those on the table and those on the cards. */
export function runOptions(reply: FastifyReply, size: Size, cards: number): RunOptions {
  const attributes = (itemCount(size) + cards * size.n) * size.k;
  return { weight: attributes <= LIGHT_ATTRIBUTES ? 'light' : 'heavy', signal: whenClientLeaves(reply) };
}
