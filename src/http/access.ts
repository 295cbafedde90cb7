import { createHash, scryptSync, timingSafeEqual } from 'node:crypto';
import cors from '@fastify/cors';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Config } from '../config.ts';
import { Refusal } from '../refusal.ts';
import { counted, quoted } from '../text/wording.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Whose data this request may see: a hash of its API key, or empty when it has none. */
    owner: string;
  }
}

export async function allowOrigins(app: FastifyInstance, origins: string[]): Promise<void> {
  if (origins.length === 0) return;
  await app.register(cors, {
    origin: origins.includes('*') ? '*' : origins,
    methods: ['GET', 'HEAD', 'POST', 'DELETE'],
    exposedHeaders: [
      'location',
      'retry-after',
      'x-request-id',
      'x-seed',
      'x-page-count',
      'content-disposition',
    ],
  });
}

/** Guards every route of `api`: its origin, then its rate, then its key, so that guessing keys is rate-limited too. */
export async function guardApi(api: FastifyInstance, config: Config): Promise<void> {
  const { API_KEYS, CORS_ORIGINS, RATE_LIMIT } = config;
  const ownerOf = keyChecker(API_KEYS);
  api.decorateRequest('owner', '');
  api.addHook('onRequest', (request, _reply, done) => {
    if (API_KEYS.length > 0) request.owner = ownerOf(request.headers.authorization);
    done(foreignOrigin(request, CORS_ORIGINS));
  });
  if (RATE_LIMIT > 0) {
    await api.register(rateLimit, {
      global: false,
      max: RATE_LIMIT,
      timeWindow: 60_000,
      keyGenerator: (request) => request.owner || request.ip,
      errorResponseBuilder: () =>
        new Refusal('over-quota', `The rate limit of ${counted(RATE_LIMIT, 'request')} a minute is used up.`),
    });
    api.addHook('onRequest', api.rateLimit());
  }
  if (API_KEYS.length > 0) {
    api.addHook('onRequest', (request, reply, done) => {
      if (request.owner) return done();
      reply.header('www-authenticate', 'Bearer');
      const fault = request.headers.authorization
        ? 'The API key is not valid.'
        : 'This service needs an API key.';
      done(new Refusal('unauthorized', `${fault} Send it as "Authorization: Bearer KEY".`));
    });
  }
}

function keyChecker(keys: string[]): (authorization: string | undefined) => string {
  const digest = (key: string): Buffer => createHash('sha256').update(key).digest();
  // The owner is stored, so it takes a slow hash: a leaked database must not give weak keys away.
  const known = keys.map((key) => ({
    digest: digest(key),
    owner: scryptSync(key, 'puzzle-lab owner', 16).toString('hex'),
  }));
  return (authorization) => {
    const offered = digest(/^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? '');
    let owner = '';
    for (const key of known) if (timingSafeEqual(offered, key.digest)) owner = key.owner;
    return owner;
  };
}

/**
 * CORS only hides replies: a browser still sends another page's form posts and image requests.
 * Those are refused here. A person following a link is not a page submitting work.
 */
function foreignOrigin(request: FastifyRequest, allowed: string[]): Refusal | undefined {
  const { origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = request.headers;
  const sameOrigin = site
    ? site === 'same-origin' || site === 'none'
    : origin === undefined || origin.replace(/^https?:\/\//, '') === request.host;
  const followedLink = request.method === 'GET' && destination === 'document';
  if (sameOrigin || followedLink || allowed.includes('*') || allowed.includes(origin ?? '')) return undefined;
  const page = origin ? `The origin ${quoted(origin)}` : 'A page on another origin';
  return new Refusal('forbidden', `${page} may not call this service. CORS_ORIGINS lists those that may.`);
}
