import { beforeEach, describe, expect, it } from 'vitest';
import { range } from '../../src/cards/card.ts';
import { AnswerRequest, GameRequest, GameView } from '../../src/contracts/games.ts';
import { looksUniform, refused } from '../cards/support.ts';
import { judge } from '../oracles/cards.ts';
import { useService } from '../support/service.ts';

const START = Date.parse('2026-01-01T12:00:00Z');
let time = START;
beforeEach(() => {
  time = START;
});

const service = useService({ API_KEYS: 'class-a,class-b' }, { now: () => time });
const call = (method, path, key = 'class-a') =>
  service.api[method](`/cards/games${path}`).auth(key, { type: 'bearer' });
const start = async (rules = {}) => (await call('post', '').send(rules).expect(201)).body;
const see = async ({ id }) => (await call('get', `/${id}`).expect(200)).body;
const send = ({ id, turn }, answer) => call('post', `/${id}/answers`).send({ turn, answer });
const rightAnswer = ({ items, card }) => judge(items, card.objects).answer;
const wrongAnswer = (game) => (rightAnswer(game) + 1) % game.items.length;
const play = async (game, choose) => (await send(game, choose(game)).expect(200)).body;

it('gives the documented example', async () => {
  const [request, answer, view] = [GameRequest, AnswerRequest, GameView].map(
    (schema) => schema.meta().example,
  );
  const { body, headers } = await call('post', '').send(request).expect(201);
  expect(body).toEqual({ ...view, id: body.id });
  expect(headers.location).toBe(`/cards/games/${body.id}`);
  await call('post', `/${body.id}/answers`).send(answer).expect(200);
});

it('scores +1 and −1, never below 0, and tells how each turn went', async () => {
  let game = await start();
  const scores = [];
  for (const choose of [
    wrongAnswer,
    rightAnswer,
    rightAnswer,
    wrongAnswer,
    wrongAnswer,
    wrongAnswer,
    rightAnswer,
  ]) {
    const verdict = judge(game.items, game.card.objects);
    const next = await play(game, choose);
    expect(next.last).toMatchObject({
      ...verdict,
      turn: game.turn,
      correct: choose === rightAnswer,
      item: game.items[verdict.answer],
    });
    scores.push(next.score);
    game = next;
  }
  expect(scores).toEqual([0, 1, 2, 1, 0, 0, 1]);
  expect(await see(game)).toEqual({ ...game, turn: 8, right: 3, wrong: 4 });
});

it('shuffles the table and the symbols each turn, so that no place hints at the answer', async () => {
  const turns = [await start({ n: 2, k: 2, seed: 3 })];
  while (turns.length < 100) turns.push(await play(turns.at(-1), rightAnswer));
  const placeOfDigit = (attributes) => attributes.findIndex((name) => /\d/.test(name));
  expect(looksUniform(turns.map(rightAnswer), 5)).toBe(true);
  expect(
    looksUniform(
      turns.map(({ items }) => items.findIndex((item) => item.includes('A'))),
      5,
    ),
  ).toBe(true);
  expect(
    looksUniform(
      turns.map(({ items }) => placeOfDigit(items[0])),
      2,
    ),
  ).toBe(true);
  expect(
    looksUniform(
      turns.map(({ card }) => placeOfDigit(card.objects[0])),
      2,
    ),
  ).toBe(true);
});

it('keeps a drawn seed, and all else about the open card, until the end', async () => {
  const game = await start();
  expect(game.seed).toBeNull();
  expect(JSON.stringify(game)).not.toMatch(/"(answer|index|kind)"/);
  time += 100_000;
  const ended = await see(game);
  expect(ended).toMatchObject({ status: 'finished', remainingMs: 0, card: null, items: [] });
  expect(await start({ seed: ended.seed })).toMatchObject({
    seed: ended.seed,
    items: game.items,
    card: game.card,
  });
});

describe('an answer', () => {
  it('scores once, however often and whenever it is sent', async () => {
    const game = await start();
    const replies = await Promise.all(range(8).map(() => play(game, rightAnswer)));
    time += 100_000;
    for (const reply of [...replies, await play(game, rightAnswer)])
      expect(reply).toMatchObject({ score: 1, turn: 2 });
  });

  it('is taken from only one of several guesses sent together', async () => {
    const game = await start();
    const replies = await Promise.all(range(10).map((answer) => send(game, answer)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, ...new Array(9).fill(409)]);
    expect((await see(game)).turn).toBe(2);
  });

  it('counts in the last millisecond and not after it', async () => {
    let game = await start();
    time += 99_999;
    game = await play(game, rightAnswer);
    expect(game).toMatchObject({ status: 'running', remainingMs: 1, score: 1 });
    time += 1;
    await refused(send(game, rightAnswer(game)), 409, /Time is up.*score of 1/);
    expect((await see(game)).score).toBe(1);
  });

  it('must be for the open turn and an item of the table', async () => {
    const game = await start();
    await refused(send({ ...game, turn: 2 }, 0), 409, /not been dealt yet. The open turn is 1/);
    await refused(send(game, 10), 400, /0 to 9, not 10/);
    expect(await see(game)).toEqual(game);
    await send(game, 9).expect(200);
  });
});

it.each(['text', 'shapes'])('draws each turn in the %s theme', async (theme) => {
  const game = await play(await start({ theme, pictures: true }), rightAnswer);
  const words = (label) => label.split(' ').sort();
  const { card, items } = game.pictures;
  expect(items.map(({ label }) => words(label))).toEqual(game.items.map((item) => item.toSorted()));
  expect(card.label.slice('Card: '.length).split(', ').map(words)).toEqual(
    game.card.objects.map((object) => object.toSorted()),
  );
  for (const { svg } of [card, ...items]) expect(svg).toMatch(/^<svg .*<\/svg>$/);
  time += 100_000;
  expect((await see(game)).pictures).toBeNull();
});

it('plays at the smallest and the largest size, and with names', async () => {
  for (const rules of [
    { n: 1, k: 1, names: [['yes', 'no']] },
    { n: 10, k: 10, pictures: true, durationSeconds: 3600 },
  ]) {
    expect((await play(await start(rules), rightAnswer)).score).toBe(1);
  }
});

it.each([
  [{ n: 11 }, 422, /n must be at most 10/],
  [{ n: 4, theme: 'shapes' }, 422, /shapes theme/],
  [{ k: 1, kind: 'match' }, 422, /no match cards/],
  [{ names: [['a']] }, 400, /needs 3 lists of 10 names/],
  [{ durationSeconds: 3601 }, 400, /at most 3,600/],
])('refuses to start %j', (rules, status, detail) => refused(call('post', '').send(rules), status, detail));

it('shows a game to its own key alone', async () => {
  const { id } = await start();
  await call('get', `/${id}`, 'class-b').expect(404);
  await call('post', `/${id}/answers`, 'class-b').send({ turn: 1, answer: 0 }).expect(404);
  await call('delete', `/${id}`, 'class-b').expect(404);
  await call('delete', `/${id}`).expect(204);
  await refused(call('get', `/${id}`), 404, /There is no game/);
});

it('forgets a game a day after its end', async () => {
  const game = await start({ durationSeconds: 5 });
  time += 5000 + 86_400_000 - 1;
  await see(game);
  time += 1;
  await refused(call('get', `/${game.id}`), 404, /kept for 24 hours/);
});
