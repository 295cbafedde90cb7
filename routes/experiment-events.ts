import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { IdParams } from '../src/contracts/common.ts';
import { EXAMPLE_EVENTS } from '../src/contracts/experiment-examples.ts';
import type { ExperimentProgress } from '../src/contracts/experiments.ts';
import { Refusal } from '../src/refusal.ts';
import type { Services } from '../src/services.ts';
import { grouped } from '../src/text/wording.ts';
import { UNKNOWN_EXPERIMENT } from './experiments.ts';

export const MAX_STREAMS = 200;
const POLL_MS = 250;
/** A comment every 15 s keeps proxies from closing a quiet stream. */
const POLLS_PER_HEARTBEAT = 60;

export const experimentEventRoutes: FastifyPluginAsyncZod<Services> = async (app, { experiments }) => {
  const streams = new Set<AbortController>();
  app.addHook('preClose', async () => {
    for (const stream of streams) stream.abort();
  });

  app.get(
    '/sudoku/experiments/:id/events',
    {
      exposeHeadRoute: false,
      schema: {
        operationId: 'streamExperiment',
        summary: 'Follow an experiment as server-sent events',
        description:
          'A `progress` event comes at once and at each change, and an `end` event closes the stream. Both carry the experiment without `request` and `warnings`. If a stream stops without `end`, connect again.',
        tags: ['experiments'],
        params: IdParams,
        replyFiles: { 'text/event-stream': { example: EXAMPLE_EVENTS } },
        errors: UNKNOWN_EXPERIMENT,
      },
    },
    async ({ owner, params }, reply) => {
      const read = (): Promise<ExperimentProgress> => experiments.progress(owner, params.id);
      const first = await read();
      if (streams.size >= MAX_STREAMS) {
        throw new Refusal(
          'unavailable',
          `This node has its limit of ${grouped(MAX_STREAMS)} event streams open. Poll instead.`,
        );
      }
      const stream = new AbortController();
      streams.add(stream);
      const events = Readable.from(eventsOf(first, read, stream.signal), { objectMode: false });
      events.once('close', () => streams.delete(stream));
      reply.raw.once('close', () => stream.abort());
      return reply
        .headers({
          'content-type': 'text/event-stream',
          'cache-control': 'no-store',
          'x-accel-buffering': 'no',
        })
        .send(events);
    },
  );
};

/** It polls the database, so any node can stream any experiment. */
async function* eventsOf(
  first: ExperimentProgress,
  read: () => Promise<ExperimentProgress>,
  signal: AbortSignal,
): AsyncGenerator<string> {
  let sent = '';
  let state: ExperimentProgress | undefined = first;
  for (let polls = 1; state && !signal.aborted; polls++) {
    const data = JSON.stringify(state);
    if (data !== sent) yield `event: progress\ndata: ${data}\n\n`;
    else if (polls % POLLS_PER_HEARTBEAT === 0) yield ':\n\n';
    if (state.finishedAt !== null) return yield `event: end\ndata: ${data}\n\n`;
    sent = data;
    // Whatever went wrong, the client learns of it on connecting again.
    state = await sleep(POLL_MS, undefined, { signal })
      .then(read)
      .catch(() => undefined);
  }
}
