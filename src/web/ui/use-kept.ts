import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from 'preact/hooks';
import { keep, kept } from '../storage.ts';

export { keep };

const isRecord = (value: unknown): value is object => value?.constructor === Object;

/** State that outlives a reload and a visit to another view. It must be JSON, and `name` must not change. */
export function useKept<Value>(name: string, initial: () => Value): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() => {
    const [first, stored] = [initial(), kept<Value>(name)];
    // What was kept before an upgrade lacks the fields that came with it.
    return isRecord(first) && isRecord(stored) ? { ...first, ...stored } : (stored ?? first);
  });
  useLayoutEffect(() => keep(name, value), [name, value]);
  return [value, setValue];
}
