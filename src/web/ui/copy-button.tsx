import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from './button.tsx';

/** Absent on a page that came over plain HTTP from another computer, where browsers give no clipboard. */
export function CopyButton({ text, inactive }: { text: string; inactive?: boolean }): VNode | null {
  const [tried, setTried] = useState<{ text: string; outcome: string }>();
  if (!navigator.clipboard) return null;
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setTried({ text, outcome: 'Copied' }),
      () => setTried({ text, outcome: 'Not copied' }),
    );
  return (
    <Button inactive={inactive} aria-live="polite" onClick={copy}>
      {tried?.text === text ? tried.outcome : 'Copy'}
    </Button>
  );
}
