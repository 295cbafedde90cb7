import type { VNode } from 'preact';
import { Panel } from '../ui/layout.tsx';

export function Rules(): VNode {
  return (
    <Panel title="How to play">
      <ol class="rules">
        <li>
          <b>Is an item on the card, exactly as it is on the table?</b> Grab it.
        </li>
        <li>
          <b>If not,</b> grab the one item that has nothing in common with the card: not a shape, a colour or
          a sign.
        </li>
        <li>
          <b>Right is +1 and wrong is −1.</b> Click an item, tap it, or press the key shown under it.
        </li>
      </ol>
    </Panel>
  );
}
