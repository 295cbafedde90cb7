import type { VNode } from 'preact';
import { binder, SelectField } from '../ui/fields.tsx';

/** The size and theme of a game or a deck. */
export interface Look {
  n: string;
  k: string;
  theme: string;
}

export const SHOP_GAME: Look = { n: '2', k: '2', theme: 'shapes' };

const SIDES = Array.from({ length: 10 }, (_, i) => String(i + 1));

export function lookRequest({ n, k, theme }: Look): object {
  return { n: Number(n), k: Number(k), theme };
}

export function LookFields({
  look,
  change,
}: {
  look: Look;
  change: (changes: Partial<Look>) => void;
}): VNode {
  const bind = binder(look, change);
  return (
    <>
      <SelectField label="Objects (n)" {...bind('n')} choices={SIDES} />
      <SelectField label="Categories (k)" {...bind('k')} choices={SIDES} />
      <SelectField
        label="Theme"
        {...bind('theme')}
        choices={[
          ['shapes', 'Shapes'],
          ['text', 'Text'],
        ]}
      />
    </>
  );
}
