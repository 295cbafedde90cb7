/** A Structured Field string (RFC 8941): printable ASCII in quotes, with `"` and `\` escaped. */
const QUOTED = /^"((?:[ !#-[\]-~]|\\["\\])*)"$/;

/**
 * The ways to write one Idempotency-Key. The IETF draft quotes it and most clients do
 * not. Keys are stored as they were sent, so a look-up tries both.
 */
export function spellingsOf(key: string): string[] {
  const bare = QUOTED.exec(key)?.[1].replace(/\\(.)/g, '$1');
  if (bare === undefined) return [key, `"${key.replace(/["\\]/g, '\\$&')}"`];
  // Sent without its outer quotes, this one would be read as yet another key.
  return QUOTED.test(bare) ? [key] : [key, bare];
}
