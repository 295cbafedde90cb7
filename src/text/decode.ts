/**
 * Reads a text file however it was saved: UTF-8, UTF-16 or UTF-32 with or without a byte-order mark,
 * or else Windows-1252. Line endings are left as they are; split on `LINE_BREAK`.
 */
export function decodeText(bytes: Uint8Array): string {
  const [a, b, c, d] = bytes;
  if (bytes.length >= 4 && c === 0 && d === 0 && (b === 0 || (a === 0xff && b === 0xfe)) && a !== 0) {
    return decodeUtf32(bytes, true);
  }
  if (bytes.length >= 4 && a === 0 && b === 0 && d !== 0) return decodeUtf32(bytes, false);
  if ((a === 0xff && b === 0xfe) || (a !== 0 && b === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((a === 0xfe && b === 0xff) || (a === 0 && b > 0)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

export const LINE_BREAK = /\r*\n|[\r\u0085\u2028\u2029]/;

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // No puzzle needs a character beyond the basic plane, so those become U+FFFD.
  const units = new DataView(new ArrayBuffer((bytes.length >> 2) * 2));
  for (let i = 0; i < bytes.length >> 2; i++) {
    const codePoint = view.getUint32(i * 4, littleEndian);
    units.setUint16(i * 2, codePoint > 0xffff ? 0xfffd : codePoint, true);
  }
  return new TextDecoder('utf-16le').decode(units);
}
