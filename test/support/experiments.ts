import { setTimeout as sleep } from 'node:timers/promises';
import supertest from 'supertest';
import { expect } from 'vitest';

export const EXPERIMENTS = '/sudoku/experiments';

/** Trials that will not end by themselves within any test. */
export const ENDLESS = { puzzles: ['ai-escargot'], algorithms: ['random'], budget: 1e9, runs: 50 };

/** Quick, and solved at once. */
export const TINY = { puzzles: ['controlled-18'], algorithms: ['nhbsa'], runs: 3, seed: 1 };

/** Tries until `check` passes, less often as time goes on: asking takes CPU from the work that it waits for. */
export async function eventually(check) {
  for (const start = performance.now(); ; ) {
    try {
      return await check();
    } catch (error) {
      const waited = performance.now() - start;
      if (waited > 300_000) throw error;
      await sleep(Math.min(20 + waited / 4, 200));
    }
  }
}

export async function expectProblem(request, status, detail) {
  const { body, headers } = await request;
  expect(body).toMatchObject({ status, detail: expect.stringMatching(detail) });
  expect(headers['content-type']).toMatch(/^application\/problem\+json/);
  if (status === 429 || status === 503) expect(Number(headers['retry-after'])).toBeGreaterThan(0);
  return body;
}

/** A user of the experiment routes. `service.url` is read at each call. */
export function labClient(service, key = undefined) {
  const call = (method, path) =>
    supertest(service.url)
      [method](path)
      .set(key ? { authorization: `Bearer ${key}` } : {});
  const get = async (path) => (await call('get', `${EXPERIMENTS}/${path}`).expect(200)).body;
  const post = (request) => call('post', EXPERIMENTS).send(request);
  const submit = async (request) => (await post(request).expect(202)).body;
  const until = (id, holds) =>
    eventually(async () => {
      const experiment = await get(id);
      expect(
        holds(experiment),
        JSON.stringify({ ...experiment, request: undefined, summary: undefined }),
      ).toBe(true);
      return experiment;
    });
  const finished = (id) => until(id, ({ finishedAt }) => finishedAt !== null);
  const exported = async (id, format) =>
    (await call('get', `${EXPERIMENTS}/${id}/export?format=${format}`).buffer().expect(200)).text;
  const metric = async (name) => {
    const lines = (await call('get', '/metrics').expect(200)).text.split('\n');
    return Number(lines.find((line) => line.startsWith(`${name} `)).slice(name.length));
  };
  return {
    call,
    get,
    list: async (query = '') => (await call('get', `${EXPERIMENTS}?${query}`).expect(200)).body,
    post,
    submit,
    until,
    finished,
    exported,
    metric,
    run: async (request) => finished((await submit(request)).id),
    cancel: (id) => call('post', `${EXPERIMENTS}/${id}/cancel`),
    busyThreads: (count) =>
      eventually(async () => expect(await metric('puzzle_lab_busy_threads{pool="experiments"}')).toBe(count)),
    /** Every trial with its trace and archive, and without its times: all that must be reproducible. */
    async results(id) {
      const lines = (await exported(id, 'jsonl')).split('\n').filter(Boolean);
      return lines.map((line) => ({ ...JSON.parse(line), runtimeMs: undefined, traceTimesMs: undefined }));
    },
  };
}
