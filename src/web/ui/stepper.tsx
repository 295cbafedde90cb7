import type { ComponentChildren, VNode } from 'preact';
import { Button } from './button.tsx';

interface Props {
  noun: string;
  /** From 0. */
  position: number;
  count: number;
  onChange: (position: number) => void;
  /** In place of "2 of 5". */
  children?: ComponentChildren;
}

export function Stepper({ noun, position, count, onChange, children }: Props): VNode {
  return (
    <div class="stepper">
      <Button
        aria-label={`Previous ${noun}`}
        inactive={position <= 0}
        onClick={(): void => onChange(position - 1)}
      >
        ‹
      </Button>
      {children ?? <output>{`${noun} ${position + 1} of ${count}`}</output>}
      <Button
        aria-label={`Next ${noun}`}
        inactive={position >= count - 1}
        onClick={(): void => onChange(position + 1)}
      >
        ›
      </Button>
    </div>
  );
}
