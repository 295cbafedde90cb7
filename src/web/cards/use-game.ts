import { useEffect, useState } from 'preact/hooks';
import type { GameView, Picture } from '../../contracts/games.ts';
import { ApiError, json } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';

const TICK_MS = 100;

interface Playing {
  game: GameView;
  remainingMs: number;
  /** The right item of the turn before. */
  lastAnswer?: Picture;
  error?: ApiError;
  answer: (position: number) => void;
}

/** The service keeps the clock and the score. The page counts down from its latest word. */
export function useGame(opening: GameView, onEnd: (game: GameView) => void): Playing {
  const path = `cards/games/${opening.id}`;
  const [{ game, heardAt, lastAnswer }, setHeard] = useState<{
    game: GameView;
    heardAt: number;
    lastAnswer?: Picture;
  }>(() => ({
    game: opening,
    heardAt: performance.now(),
  }));
  const [now, setNow] = useState(heardAt);
  const move = useAction();
  const remainingMs = Math.max(0, game.remainingMs - Math.max(0, now - heardAt));

  function hear(next: GameView): void {
    if (next.status === 'finished') onEnd(next);
    const shown = next.last?.turn === game.turn ? game.pictures?.items[next.last.answer] : lastAnswer;
    setHeard({ game: next, heardAt: performance.now(), lastAnswer: shown });
  }

  async function submit(position: number): Promise<void> {
    try {
      hear(await json(`${path}/answers`, { body: { turn: game.turn, answer: position } }));
    } catch (cause) {
      // Too late, or the reply to an earlier answer was lost: either way, catch up.
      if (ApiError.from(cause).status !== 409) throw cause;
      hear(await json(path));
    }
  }

  useEffect(() => {
    const clock = setInterval(() => setNow(performance.now()), TICK_MS);
    return (): void => clearInterval(clock);
  }, []);

  const awaitsResult = remainingMs === 0 && !move.busy;
  useEffect(() => {
    if (!awaitsResult) return;
    void move.run(() => json<GameView>(path).then(hear, () => onEnd({ ...game, status: 'finished' })));
  }, [awaitsResult]);

  function answer(position: number): void {
    if (remainingMs > 0) void move.run(() => submit(position));
  }

  return { game, remainingMs, lastAnswer, error: move.error, answer };
}
