import type { FastifyInstance } from 'fastify';
import { Refusal } from '../refusal.ts';
import { decodeText } from '../text/decode.ts';

/** JSON is the only body that routes read unless they opt in to files. It may be saved in any Unicode form. */
export function acceptJson(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    async (_request: unknown, body: Buffer) => {
      if (body.length === 0) return null;
      try {
        // Every body schema is strict, so a `__proto__` key is refused like any other unknown field.
        return JSON.parse(decodeText(body));
      } catch (error) {
        throw new Refusal('malformed', `The body is not valid JSON: ${(error as Error).message}`);
      }
    },
  );
}

/** Within this plugin, bodies of the given type reach the handler as the bytes that were sent. */
export function acceptFiles(app: FastifyInstance, contentType: string): void {
  app.addContentTypeParser(
    contentType,
    { parseAs: 'buffer' },
    async (_request: unknown, body: Buffer) => body,
  );
}
