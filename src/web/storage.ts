// A browser that blocks site data, or has no room left, throws. A value then lasts until a reload.
const inMemory = new Map<string, unknown>();

type Store = 'sessionStorage' | 'localStorage';

const keyOf = (name: string): string => `puzzle-lab ${name}`;

/** Keeps a JSON value for this tab or, in `localStorage`, for the browser. Undefined forgets it. */
export function keep(name: string, value: unknown, store: Store = 'sessionStorage'): void {
  inMemory.set(store + name, value);
  try {
    // Removed first, so that an older value cannot come back in place of one that does not fit.
    window[store].removeItem(keyOf(name));
    if (value !== undefined) window[store].setItem(keyOf(name), JSON.stringify(value));
  } catch {}
}

export function kept<Value>(name: string, store: Store = 'sessionStorage'): Value | undefined {
  if (inMemory.has(store + name)) return inMemory.get(store + name) as Value;
  try {
    return JSON.parse(window[store].getItem(keyOf(name)) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}
