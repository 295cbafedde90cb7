/** One media type of a body or a reply that is not JSON. */
export interface FileDocs {
  /** The file's first lines; binary formats have none. */
  example?: string;
}

declare module 'fastify' {
  /** What a route's schema says for the OpenAPI document alone. */
  interface FastifySchema {
    /** When each status of this route's own is sent. Those that any route can send are added for it. */
    errors?: Partial<Record<400 | 403 | 404 | 409 | 413 | 422 | 429 | 503, string>>;
    /** Descriptions of the headers on a successful reply. */
    replyHeaders?: Record<string, string>;
    /** Media types that the route reads as a file, beside or instead of a JSON `body`. */
    requestFiles?: Record<string, FileDocs>;
    /** Media types that a 200 can have, beside or instead of JSON. */
    replyFiles?: Record<string, FileDocs>;
  }
}
