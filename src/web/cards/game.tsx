import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameView, Picture } from '../../contracts/games.ts';
import { Button } from '../ui/button.tsx';
import { Failure } from '../ui/failure.tsx';
import { SvgImage } from '../ui/svg-image.tsx';
import { useGame } from './use-game.ts';

/** The rows of a keyboard. Items beyond these are reached with the arrow keys. */
const KEYS = [...'1234567890qwertyuiopasdfghjklzxcvbnm'];
const MOST_IN_A_ROW = 10;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Game({ opening, onEnd }: { opening: GameView; onEnd: (game: GameView) => void }): VNode {
  const { game, remainingMs, lastAnswer, error, answer } = useGame(opening, onEnd);
  const table = useRef<HTMLFieldSetElement>(null);
  const items = game.pictures?.items ?? [];

  useLayoutEffect(() => {
    table.current?.querySelector('button')?.focus({ preventScroll: true });
    table.current?.closest('section')?.scrollIntoView({ block: 'nearest' });
  }, []);

  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
      const buttons = [...(table.current?.querySelectorAll('button') ?? [])];
      const position = KEYS.indexOf(event.key.toLowerCase());
      if (event.key in STEPS) {
        const from = buttons.indexOf(document.activeElement as HTMLButtonElement);
        buttons.at((from + STEPS[event.key]) % buttons.length)?.focus();
      } else if (position in buttons) {
        if (!event.repeat) answer(position);
      } else if (event.key !== 'Enter' || !event.repeat) return;
      event.preventDefault();
    }
    addEventListener('keydown', press);
    return (): void => removeEventListener('keydown', press);
  });

  return (
    <section class={items.length > MOST_IN_A_ROW ? 'panel game crowded' : 'panel game'} aria-label="Game">
      <div class="scoreboard">
        <p>
          Score <output aria-label="Score">{game.score}</output>
        </p>
        <progress aria-label="Time left" value={remainingMs} max={1000 * game.durationSeconds} />
        <p role="timer">
          <b>{Math.ceil(remainingMs / 1000)}</b> s
        </p>
        <Button onClick={(): void => onEnd(game)}>Stop</Button>
      </div>
      <div class="open-card" aria-live="polite">
        {game.pictures && <SvgImage key={game.turn} {...game.pictures.card} />}
      </div>
      <Feedback last={game.last} picture={lastAnswer} />
      <fieldset ref={table} class="items" aria-label="Items on the table">
        {items.map((picture, i) => (
          <Button key={i} aria-keyshortcuts={KEYS[i]} onClick={(): void => answer(i)}>
            <SvgImage {...picture} />
            {KEYS[i] && <kbd>{KEYS[i]}</kbd>}
          </Button>
        ))}
      </fieldset>
      <Failure error={error} />
    </section>
  );
}

function Feedback({ last, picture }: { last: GameView['last']; picture?: Picture }): VNode {
  const reason = last?.kind === 'match' ? '(shown)' : '(missing)';
  return (
    <p class={`feedback ${last ? (last.correct ? 'right' : 'wrong') : ''}`} role="status">
      {last ? (
        <>
          <b>{last.correct ? '✓ Right' : '✗ Wrong'}</b>
          It was
          {picture && <SvgImage {...picture} />}
          {reason}
        </>
      ) : (
        'Grab the item that is shown, or else the one that is missing.'
      )}
    </p>
  );
}
