import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { GameView } from '../../contracts/games.ts';
import { Button } from '../ui/button.tsx';
import { Awaited, Failure } from '../ui/failure.tsx';
import { Panel } from '../ui/layout.tsx';
import { ruleInBrief } from './rules.tsx';
import { Feedback, Table, useLastAnswer } from './table.tsx';
import { type Heard, useGame } from './use-game.ts';

interface Props {
  id: string;
  /** Absent on coming back to a game. */
  opening?: Heard;
  /** Without a game when it could not be read. */
  onEnd: (game?: GameView) => void;
}

export function Game({ id, opening, onEnd }: Props): VNode {
  const { game, remainingMs, error, retry, answer } = useGame(id, opening);
  const picture = useLastAnswer(game ?? { turn: 0, pictures: null, last: null });
  const isOver = game?.status === 'finished';
  const isForgotten = !game && error?.status === 404;
  useLayoutEffect(() => {
    if (isOver || isForgotten) onEnd(game);
  }, [isOver, isForgotten]);

  const stop = <Button onClick={(): void => onEnd(game)}>Stop</Button>;
  if (!game?.pictures) {
    return (
      <Panel title="Your game" tools={stop}>
        <Awaited error={error} reload={retry} />
      </Panel>
    );
  }

  const { last } = game;
  return (
    <Table
      turn={game.turn}
      pictures={game.pictures}
      onGrab={remainingMs > 0 ? answer : undefined}
      barred={remainingMs === 0}
      scoreboard={
        <div class="scoreboard">
          <p>
            Score <output aria-label="Score">{game.score}</output>
          </p>
          <progress aria-label="Time left" value={remainingMs} max={1000 * game.durationSeconds} />
          <p role="timer">
            <b>{Math.ceil(remainingMs / 1000)}</b> s
          </p>
          {stop}
        </div>
      }
      feedback={
        remainingMs > 0 && last ? (
          <Feedback
            tone={last.correct ? 'right' : 'wrong'}
            verdict={last.correct ? '✓ Right' : '✗ Wrong'}
            picture={picture}
            kind={last.kind}
          />
        ) : (
          <Feedback>
            {remainingMs > 0 ? ruleInBrief(game.k) : 'Time is up. The final score is still to come.'}
          </Feedback>
        )
      }
      failure={<Failure error={error} retry={retry} />}
    />
  );
}
