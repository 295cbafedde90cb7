import type { VNode } from 'preact';
import type { ExpectationReply } from '../../contracts/pond.ts';
import { counted, grouped } from '../../text/wording.ts';
import { Facts, Panel } from '../ui/layout.tsx';

/** A longer fraction is folded away. */
const MOST_DIGITS_OPEN = 400;

export function Answer({ reply, stale }: { reply: ExpectationReply; stale: boolean }): VNode {
  const { numerator, denominator, residue, modulus = 0, basins, totalCapacity, omitted } = reply;
  const fraction = numerator && (
    <p class="fraction">
      <span>{numerator}</span>
      {denominator !== '1' && (
        <>
          <span class="unseen"> over </span>
          <span class="denominator">{denominator}</span>
        </>
      )}
    </p>
  );
  return (
    <Panel title="The exact answer" stale={stale}>
      {numerator && numerator.length > MOST_DIGITS_OPEN ? (
        <details>
          <summary>A fraction with a numerator of {counted(numerator.length, 'digit')}</summary>
          {fraction}
        </details>
      ) : (
        fraction
      )}
      {omitted?.map(({ form, reason }) => (
        <p key={form} class="note">
          {reason}
        </p>
      ))}
      <Facts
        facts={{
          Basins: grouped(basins.length),
          Capacity: grouped(totalCapacity),
          [`Modulo ${grouped(modulus)}`]: residue,
        }}
      />
    </Panel>
  );
}
