import { readFileSync } from 'node:fs';
import { labClient, TINY } from './experiments.ts';
import { ONE_BLANK } from './sudoku.ts';

export const COMMITTED_DOCUMENT = JSON.parse(
  readFileSync(new URL('../../openapi/openapi.json', import.meta.url), 'utf8'),
);

export const OPERATIONS = Object.entries(COMMITTED_DOCUMENT.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, parameters: [], ...operation })),
);

/** Creates whatever the path's `{id}` must name. */
export async function idFor(service, path) {
  if (path.startsWith('/sudoku/experiments/')) return (await labClient(service).run(TINY)).id;
  if (path.startsWith('/sudoku/puzzle-sets/'))
    return (await service.api.post('/sudoku/puzzle-sets').send(ONE_BLANK)).body.id;
  if (path.startsWith('/cards/games/')) return (await service.api.post('/cards/games').send({})).body.id;
  if (path.startsWith('/cards/rooms/')) return roomFor(service, path);
  return undefined;
}

const tokens = new Map();

/** A room in which the path's request can succeed. For events it is finished, so that they end. */
async function roomFor({ api }, path) {
  const { id, hostToken } = (await api.post('/cards/rooms').send({ cards: 1 })).body;
  const post = async (action, body) => (await api.post(`/cards/rooms/${id}/${action}`).send(body)).body;
  const { token } = await post('players', { name: 'First' });
  if (!/(players|start)$/.test(path)) await post('start', { token: hostToken });
  if (path.endsWith('events')) await post('skip', { token: hostToken, turn: 1 });
  tokens.set(id, path.endsWith('answers') ? token : hostToken);
  return id;
}

/** An example body, with the real token in place of the made-up one. */
export const exampleBody = (example, id) => (example.token ? { ...example, token: tokens.get(id) } : example);

/** The operation's required parameters, by name, as the document's examples give them. */
export function exampleParameters({ parameters }, id) {
  const required = parameters.filter((parameter) => parameter.required);
  return Object.fromEntries(
    required.map((parameter) => [parameter.name, parameter.name === 'id' ? id : parameter.example]),
  );
}

export function addressOf(service, { path }, parameters) {
  const query = new URLSearchParams(
    Object.entries(parameters).filter(([name]) => !path.includes(`{${name}}`)),
  );
  const filled = path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(String(parameters[name]).toWellFormed()),
  );
  return `${service.url}${filled}?${query}`;
}
