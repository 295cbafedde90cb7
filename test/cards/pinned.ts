import { createHash } from 'node:crypto';

const LOOKS = [
  'n=1&k=1',
  'n=2&k=2',
  'n=2&k=2&theme=shapes',
  'n=3&k=3',
  'n=3&k=3&theme=shapes',
  'n=4&k=5',
  'n=10&k=10',
  'n=2&k=2&names=cat,dog,owl,fox,hen&names=red,blue,green,white,grey',
];
const REQUESTS = [
  'random?count=3&seed=7',
  'random?count=300&kind=absent&seed=4294967295',
  '1?seed=5',
  'deck?seed=7',
  'deck?seed=0&size=2&matchShare=0',
  '1?seed=5&format=svg',
  'deck?seed=7&format=svg&cardSize=large',
  'deck?seed=8&format=svg&cardSize=large&paper=letter&bleed=3&size=2',
];
const GAMES = [{}, { n: 2, k: 2, theme: 'shapes', pictures: true }, { n: 5, k: 4, kind: 'match' }];

const digest = (text) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** A digest of what the service at `url` deals and draws for each seeded request. */
export async function seededDigests(url) {
  const digests = {};
  const paths = REQUESTS.flatMap((request) => LOOKS.map((look) => `${request}&${look}`));
  for (const path of [...paths, 'random?seed=1&n=30&k=30', 'deck?seed=1&n=30&k=30']) {
    const response = await fetch(`${url}/cards/${path}`);
    if (!response.ok) throw new Error(await response.text());
    digests[path] = digest(await response.text());
  }
  const post = async (path, body) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
    return (await fetch(`${url}/cards/games${path}`, { ...request, body: JSON.stringify(body) })).json();
  };
  for (const rules of GAMES) {
    const views = [await post('', { ...rules, seed: 7 })];
    for (let turn = 1; turn <= 5; turn++)
      views.push(await post(`/${views[0].id}/answers`, { turn, answer: 0 }));
    const turns = views.map(({ items, card, pictures, last }) => [items, card.objects, pictures, last]);
    digests[`game ${JSON.stringify(rules)}`] = digest(JSON.stringify(turns));
  }
  return digests;
}
