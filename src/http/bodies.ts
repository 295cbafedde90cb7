import { isUtf8 } from 'node:buffer';
import type { FastifyInstance } from 'fastify';
import iconv from 'iconv-lite';
import { Refusal } from '../refusal.ts';
import { encodingOf } from '../text/saved-file.ts';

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
        // Asking for the encoding would cost a small request more than its work.
        return JSON.parse(iconv.decode(body, isUtf8(body) ? 'utf8' : encodingOf(body)).replaceAll('\0', ''));
      } catch (error) {
        throw new Refusal('malformed', `The body is not valid JSON: ${(error as Error).message}`);
      }
    },
  );
}
