import { describe, expect, it } from 'vitest';
import { range } from '../../src/cards/card.ts';
import {
  Counts,
  CountTable,
  DeckRequest,
  Hand,
  Solution,
  SolveRequest,
  ThemeList,
} from '../../src/contracts/cards.ts';
import { refused } from '../cards/support.ts';
import { checkHand } from '../oracles/cards.ts';
import { useService } from '../support/service.ts';

const service = useService();
const get = (path) => service.api.get(`/cards/${path}`);
const post = (path, body) => service.api.post(`/cards/${path}`).send(body);
const json = async (path) =>
  (
    await get(path)
      .expect(200)
      .expect('content-type', /application\/json/)
  ).body;
const file = async (request, type) => {
  const { body, headers } = await request.responseType('blob').expect(200).expect('content-type', type);
  return { content: body.toString(), headers };
};
const svg = (request) => file(request, /image\/svg\+xml/);
const pdf = (request) => file(request, 'application/pdf');
const example = (schema) => schema.meta().example;

it('gives the documented examples', async () => {
  await post('deck', example(DeckRequest)).expect(200, example(Hand));
  await post('solve', example(SolveRequest)).expect(200, example(Solution));
  await get('count?n=2&k=2').expect(200, example(Counts));
  await get('table?limit=2').expect(200, example(CountTable));
});

describe('GET /cards/random', () => {
  it('draws one card on the table A0%, B1$, …, and repeats it from its seed', async () => {
    const hand = await json('random?n=3&k=3');
    expect(Hand.parse(hand)).toEqual(hand);
    checkHand(hand);
    expect(hand.items.slice(0, 2)).toEqual([
      ['A', '0', '%'],
      ['B', '1', '$'],
    ]);
    expect(await json(`random?n=3&k=3&seed=${hand.seed}`)).toEqual(hand);
  });

  it('deals the same on the event loop and in a thread', async () => {
    const [few, many] = await Promise.all(
      [2, 500].map((count) => json(`random?n=3&k=3&seed=0&count=${count}`)),
    );
    expect(few).toEqual({ ...many, cards: many.cards.slice(0, 2) });
  });

  it('takes a kind, a theme and names', async () => {
    const shapes = await json('random?n=2&k=2&kind=match&theme=shapes&count=20');
    expect(shapes.items[0]).toEqual(['circle', 'red']);
    expect(new Set(shapes.cards.map(({ kind }) => kind))).toEqual(new Set(['match']));
    expect((await json('random?n=2&k=1&names=cat,+dog,owl')).items).toEqual([['cat'], ['dog'], ['owl']]);
    expect((await json('random?n=2&k=1')).items).toEqual([['A'], ['B'], ['C']]);
  });
});

it('lists the themes, whose first choices are their defaults', async () => {
  const themes = await json('themes');
  expect(ThemeList.parse(themes)).toEqual(themes);
  expect(themes.items.map(({ name }) => name)).toEqual(['text', 'shapes', 'things']);
  for (const { name, categories } of themes.items.slice(1)) {
    const { items } = await json(`random?n=3&k=3&theme=${name}`);
    expect(items).toEqual(range(10).map((item) => categories.map(({ choices }) => choices[item])));
  }
  expect(Object.keys(themes.colours)).toEqual(themes.items[2].categories[1].choices);
});

it('pages through the table of counts', async () => {
  const whole = await json('table?maxN=30&maxK=30');
  expect(whole.items).toHaveLength(900);
  expect(whole.nextCursor).toBeNull();
  expect(whole.items[62]).toEqual({
    n: 3,
    k: 3,
    items: 10,
    match: '302400',
    absent: '604800',
    total: '907200',
  });
  expect(await json('table?maxN=30&maxK=30&cursor=898&limit=2')).toEqual({
    items: whole.items.slice(898),
    nextCursor: null,
  });
});

it('looks up and solves the last card of the largest size', async () => {
  const { total } = await json('count?n=30&k=30');
  expect(total.length).toBeGreaterThan(2000);
  const last = String(BigInt(total) - 1n);
  const [{ objects, ...card }] = (await json(`${last}?n=30&k=30`)).cards;
  expect(card).toEqual({ index: last, kind: 'absent', answer: 900 });
  await post('solve', { n: 30, k: 30, objects }).expect(200, card);
  await refused(get(`${total}?n=30&k=30`), 404, /no such card/);
});

describe('pictures', () => {
  it('show one card, named in plain words', async () => {
    const [{ objects }] = (await json('77?n=2&k=2&theme=shapes')).cards;
    const { content, headers } = await svg(get('77?n=2&k=2&theme=shapes&format=svg&cardSize=tarot'));
    expect(content).toContain('width="70mm" height="120mm"');
    expect(content).toContain(
      `<title>Card: ${objects.map(([shape, colour]) => `${colour} ${shape}`).join(', ')}</title>`,
    );
    expect(headers['x-seed']).toBe('0');
  });

  it('show the deck that JSON gives for the same seed, whole or by page', async () => {
    const deck = 'deck?n=3&k=3&size=20&format=svg&itemCards=false&answerKey=false';
    const { content, headers } = await svg(get(deck));
    const { cards } = await json(`deck?n=3&k=3&size=20&seed=${headers['x-seed']}`);
    const shown = (picture) =>
      [...picture.matchAll(/"middle">([^<]+)/g)].map(([, name]) => name.replace('&amp;', '&'));
    const objects = cards.flatMap((card) => card.objects.map((object) => object.join('')));
    expect(shown(content)).toEqual(objects);
    expect(headers['x-page-count']).toBe('3');
    expect(shown((await svg(get(`${deck}&seed=${headers['x-seed']}&page=3`))).content)).toEqual(
      objects.slice(54),
    );
    await refused(get(`${deck}&page=4`), 422, /has 3 pages/);
  });

  it('are the same PDF for the same seed, with no bitmap', async () => {
    const first = await pdf(get('deck?n=3&k=3&theme=shapes&format=pdf'));
    expect(first.content).toMatch(/^%PDF-/);
    expect(first.content).not.toContain('/Subtype /Image');
    expect(first.content.match(/\/Type \/Page\n/g)).toHaveLength(10);
    const again = await pdf(
      post('deck', { n: 3, k: 3, theme: 'shapes', format: 'pdf', seed: Number(first.headers['x-seed']) }),
    );
    expect(again.content).toBe(first.content);
  });

  it('have backs, and single pages with 3 mm of bleed and no key unless told otherwise', async () => {
    const deck = 'deck?n=2&k=2&size=2&seed=1&format=svg&theme=things&backs=true&layout=single';
    const { content, headers } = await svg(get(`${deck}&page=2&backOffset=1.5,-1`));
    expect(headers['x-page-count']).toBe('14');
    expect(content).toContain('width="69mm" height="94mm"');
    expect(content).toContain('translate(4.5 2)');
    const body = {
      n: 2,
      k: 2,
      size: 2,
      seed: 1,
      format: 'svg',
      theme: 'things',
      backs: true,
      layout: 'single',
      page: 2,
    };
    expect((await svg(post('deck', { ...body, backOffset: [1.5, -1] }))).content).toBe(content);
    expect((await svg(post('deck', { ...body, backOffset: 2 }))).content).toContain('translate(5 3)');
    expect((await svg(get(`${deck}&bleed=0&answerKey=true`))).content).toContain(
      'width="210mm" height="1529mm"',
    );
  });

  it('print Thai and Devanagari names', async () => {
    const { content } = await pdf(post('deck', { n: 1, k: 1, format: 'pdf', names: [['แมว', 'बिल्ली']] }));
    expect(content).toMatch(/NotoSansThai/);
    expect(content).toMatch(/NotoSansDevanagari/);
  });

  it('keep markup in names as text', async () => {
    const { content } = await svg(
      post('deck', { n: 1, k: 1, format: 'svg', names: [['<b>x</b>', 'a, b & "c"']] }),
    );
    expect(content).toContain('>&lt;b&gt;x&lt;/b&gt;</text>');
    expect(content).toContain('>a, b &amp; "c"</text>');
    expect(content).not.toContain('<b>');
  });

  it.each([
    ['猫', /"猫" \(U\+732B\)/],
    ['שלום 12', /mixes writing directions/],
  ])('refuse %s in a PDF and leave it to the viewer in an SVG', async (name, fault) => {
    const deck = { n: 1, k: 1, names: [['dog', name]] };
    await refused(post('deck', { ...deck, format: 'pdf' }), 422, fault);
    expect((await svg(post('deck', { ...deck, format: 'svg' }))).content).toContain(`>${name}</text>`);
  });
});

it.each([
  ['count?k=1&n=', 1, 0, 400, /n must be at least 1/],
  ['random?k=1&n=', 30, 31, 400, /n must be at most 30/],
  ['random?n=1&k=', 30, 31, 400, /k must be at most 30/],
  ['table?maxN=1&maxK=', 30, 31, 400, /maxK must be at most 30/],
  ['random?n=5&k=5&count=', 10_000, 10_001, 400, /count must be at most 10,000/],
  ['random?n=30&k=30&count=', 277, 278, 422, /at most 277 cards/],
  ['random?n=1&k=1&seed=', 2 ** 32 - 1, 2 ** 32, 400, /seed must be at most/],
  ['deck?n=2&k=2&size=', 120, 121, 422, /only 120 different cards/],
  ['deck?n=3&k=3&size=', 10_000, 10_001, 400, /size must be at most 10,000/],
  ['deck?n=10&k=10&size=', 2500, 2501, 422, /at most 2,500 cards/],
  ['deck?n=3&k=3&format=svg&size=', 1000, 1001, 422, /At most 1,000 cards are printed/],
  ['deck?k=1&format=pdf&n=', 10, 11, 422, /n must be at most 10 for cards that are drawn/],
  ['0?n=1&format=svg&k=', 10, 11, 422, /k must be at most 10 for cards that are drawn/],
  ['deck?n=2&k=2&format=svg&bleed=', 5, 5.1, 400, /bleed must be at most 5/],
  ['deck?n=2&k=2&matchShare=', 1, 1.1, 400, /matchShare must be at most 1/],
  ['random?n=1&k=1&names=a,', 'x'.repeat(32), 'x'.repeat(33), 400, /at most 32 characters/],
])('%s takes %s but not %s', async (path, inside, outside, status, detail) => {
  await get(path + inside)
    .responseType('blob')
    .expect(200);
  await refused(get(path + outside), status, detail);
});

it.each([
  ['random?n=3', 400, /k is required/],
  ['random?n=3&k=3&cuont=2', 400, /cuont is not a known field/],
  ['random?n=3&k=1&kind=match', 422, /no match cards at k = 1/],
  ['random?n=4&k=3&theme=shapes', 422, /needs 3 and 13/],
  ['random?n=2&k=2&names=a,b,c,d,e', 400, /needs 2 lists of 5 names/],
  ['random?n=1&k=1&names=a,b&theme=shapes', 400, /go with the text theme/],
  ['random?n=1&k=1&names=a,%E2%80%8B', 400, /names\[0\]\[1\] must not be blank/],
  ['random?n=1&k=1&names=a,b%00', 400, /without control characters/],
  ['random?n=1&k=1&theme=things&names=cat,dgo', 400, /"dgo", is not a known picture. The nearest are .*dog/],
  ['deck?n=2&k=2&backOffset=1,2,3', 400, /backOffset must have at most 2/],
  ['deck?n=2&k=2&backOffset=1,5.1', 400, /backOffset\[1\] must be at most 5/],
  ['deck?n=2&k=2&backOffset=', 400, /backOffset\[0\] must be a number/],
  ['1e3?n=3&k=3', 400, /index must be the number of a card/],
  ['120?n=2&k=2', 404, /numbered 0 to 119/],
  ['deck?n=2&k=2&cutMarks=no', 400, /cutMarks must be true or false/],
])('refuses %s', (path, status, detail) => refused(get(path), status, detail));

it('takes names for the largest size, and no more', async () => {
  const names = range(30).map((category) => range(901).map((item) => `${category}/${item}`));
  const { body } = await post('deck', { n: 30, k: 30, size: 1, names }).expect(200);
  expect(body.items[900][29]).toBe('29/900');
  names[0].push('extra');
  await refused(post('deck', { n: 30, k: 30, size: 1, names }), 400, /no more names than n = k = 30/);
});

it('refuses an illegal card with its rule, and a huge one unread', async () => {
  await refused(
    post('solve', {
      n: 2,
      k: 2,
      objects: [
        ['A', '1'],
        ['B', '2'],
      ],
    }),
    422,
    /no item contributes to two/,
  );
  await refused(
    post('solve', { n: 2, k: 2, objects: [new Array(500_000).fill(1)] }),
    400,
    /^objects must hold [^;]+$/,
  );
});
