import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { EXAMPLE_FILE, UploadedSet, UploadQuery } from '../src/contracts/puzzle-sets.ts';
import { acceptFiles } from '../src/http/bodies.ts';
import { whenClientLeaves } from '../src/http/client-gone.ts';
import { Refusal } from '../src/refusal.ts';
import type { Services } from '../src/services.ts';
import { PuzzleSets } from '../src/store/puzzle-sets.ts';
import type { Chunk } from '../src/sudoku/files/chunks.ts';
import { MAX_UPLOAD_BYTES } from '../src/sudoku/files/limits.ts';

/** Uploads are held in memory, so those in progress may declare this many bytes between them. */
const MAX_BYTES_IN_PROGRESS = 2 * MAX_UPLOAD_BYTES;
export const MAX_UPLOADS_IN_PROGRESS = 32;
const STALLED_AFTER_MS = 30_000;

export const puzzleUploadRoutes: FastifyPluginAsyncZod<Services> = async (app, services) => {
  const { config, database, quick, now } = services;
  const sets = new PuzzleSets(database);
  const inProgress = new Map<FastifyRequest, { bytes: number; contentType: string }>();
  app.removeAllContentTypeParsers();
  acceptFiles(app, '*');

  /** Runs before the body is read. */
  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { headers } = request.raw;
    const declared = Number(headers['content-length'] ?? MAX_UPLOAD_BYTES);
    // A body over the limit is about to be refused unread.
    const bytes = declared > MAX_UPLOAD_BYTES ? 0 : declared;
    const total = [...inProgress.values()].reduce((sum, upload) => sum + upload.bytes, bytes);
    if (inProgress.size >= MAX_UPLOADS_IN_PROGRESS || total > MAX_BYTES_IN_PROGRESS) {
      throw new Refusal('unavailable', 'The service is busy with other uploads. Try again shortly.');
    }
    if (reply.raw.destroyed) return;
    inProgress.set(request, { bytes, contentType: headers['content-type'] ?? '' });
    reply.raw.once('close', () => inProgress.delete(request));
    // Fastify would refuse a Content-Type that is not well formed, but the file is read whatever it is called.
    headers['content-type'] = 'application/octet-stream';
    request.raw.setTimeout(STALLED_AFTER_MS);
  }

  app.post(
    '/sudoku/puzzle-sets',
    {
      bodyLimit: MAX_UPLOAD_BYTES,
      preParsing: admit,
      schema: {
        operationId: 'uploadPuzzleSet',
        summary: 'Store a puzzle file',
        description:
          'The body is the file as it was saved, of any content type: one puzzle a line, nine-line grids, CSV, ' +
          'Puzzle Bank records, a spreadsheet range or nested lists. It may be gzipped, or the one file of a form. ' +
          'Either the whole file is stored or none of it.',
        tags: ['sudoku'],
        querystring: UploadQuery,
        requestFiles: { 'text/plain': { example: EXAMPLE_FILE }, 'application/octet-stream': {} },
        response: { 201: UploadedSet },
        replyHeaders: { location: 'The address of the new set.' },
        errors: {
          400: 'A line looks like a broken puzzle, or the file holds none.',
          413: 'The file is larger than 128 MB.',
          422: "A puzzle's clues clash.",
          429: 'Too many sets or puzzles are stored.',
          503: 'Too many uploads are in progress.',
        },
      },
    },
    async (request, reply) => {
      request.raw.setTimeout(0);
      const signal = whenClientLeaves(reply);
      const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
      const { port1: inbox, port2: chunks } = new MessageChannel();
      // A small buffer shares its memory with others, so it is copied instead.
      const movable = body.length > Buffer.poolSize && body.length === body.buffer.byteLength;
      try {
        const { fileName, skippedSolutions, ...outline } = await quick.run(
          'puzzleFiles.read',
          { body, contentType: inProgress.get(request)?.contentType ?? '', chunks },
          { weight: 'heavy', signal, transfer: movable ? [chunks, body.buffer as ArrayBuffer] : [chunks] },
        );
        const set = await sets.create(
          request.owner,
          { ...outline, name: request.query.name ?? fileName, createdAt: now() },
          chunksIn(inbox),
          { maxPuzzles: config.MAX_STORED_PUZZLES, signal },
        );
        return reply
          .code(201)
          .header('location', `/sudoku/puzzle-sets/${set.id}`)
          .send({ ...set, skippedSolutions });
      } finally {
        inbox.close();
      }
    },
  );
};

function* chunksIn(inbox: MessagePort): Generator<Chunk> {
  for (let next = receiveMessageOnPort(inbox); next; next = receiveMessageOnPort(inbox)) yield next.message;
}
