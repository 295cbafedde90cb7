import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';

const kept = new Map<string, unknown>();

/** State that outlives its component, so that a form is as it was left after a visit to another view. */
export function useKept<Value>(name: string, initial: () => Value): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() => (kept.has(name) ? (kept.get(name) as Value) : initial()));
  useLayoutEffect(() => keep(name, value), [name, value]);
  return [value, setValue];
}

export function keep(name: string, value: unknown): void {
  kept.set(name, value);
}
