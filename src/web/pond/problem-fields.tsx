import type { VNode } from 'preact';
import { binder, TextField } from '../ui/fields.tsx';
import { useKept } from '../ui/use-kept.ts';

export interface BoundsDraft {
  maxColumns: string;
  maxDepth: string;
}

export const CONTEST_BOUNDS: BoundsDraft = { maxColumns: '', maxDepth: '' };

/** One for all the views, as a variant of the problem has one. */
export function useModulus(): [string, (modulus: string) => void] {
  return useKept('pond modulus', () => '');
}

export function ModulusField(bound: { value: string; onChange: (modulus: string) => void }): VNode {
  return (
    <TextField
      label="Modulus"
      path="modulus"
      numeric
      {...bound}
      placeholder="1,000,000,007"
      hint="A prime, such as 998244353."
    />
  );
}

export function BoundsFields({
  bounds,
  change,
}: {
  bounds: BoundsDraft;
  change: (changes: Partial<BoundsDraft>) => void;
}): VNode {
  const bind = binder(bounds, change);
  return (
    <>
      <TextField label="Most columns" numeric {...bind('maxColumns')} placeholder={30} />
      <TextField label="Greatest depth" numeric {...bind('maxDepth')} placeholder={30} />
    </>
  );
}

/** The bounds as a sentence speaks of them. */
export function boundName(path: string): string | undefined {
  return { maxColumns: 'The column limit', maxDepth: 'The depth limit' }[path];
}
