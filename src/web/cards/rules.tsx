import type { ComponentChildren, VNode } from 'preact';
import { Panel } from '../ui/layout.tsx';

interface Props {
  k: number;
  theme: string;
  /** How answers are scored. */
  children: ComponentChildren;
}

export function Rules({ k, theme, children }: Props): VNode {
  const attributes =
    theme === 'text' ? ['symbol'] : [theme === 'things' ? 'picture' : 'shape', 'colour', 'pattern'];
  const none = attributes.slice(0, k).map((name) => `no ${name}`);
  return (
    <Panel title="How to play">
      <ol class="rules">
        {k === 1 ? (
          <li>
            <b>The card shows every item on the table but one.</b> Grab the one that is missing.
          </li>
        ) : (
          <>
            <li>
              <b>Is one of the table’s items on the card?</b> Grab it.{' '}
              {theme === 'text'
                ? 'It must have all the same symbols, in any order: A0 and 0A are the same.'
                : 'It may be turned, larger or smaller, but must otherwise be just the same.'}
            </li>
            <li>
              <b>If not,</b> grab the one item that has nothing in common with the card: {none.join(', ')}.
            </li>
          </>
        )}
        <li>{children} Click an item, tap it, or press the key shown under it.</li>
      </ol>
    </Panel>
  );
}

export function ruleInBrief(k: number): string {
  if (k === 1) return 'Grab the item that is missing from the card.';
  return 'Grab the item that is shown, or else the one that has nothing on the card.';
}
