import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameView } from '../../contracts/games.ts';
import { counted } from '../../text/wording.ts';
import { json } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { NOTHING, percent, typedNumber } from '../format.ts';
import { Button } from '../ui/button.tsx';
import { binder, TextField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Facts, Panel } from '../ui/layout.tsx';
import { useKept } from '../ui/use-kept.ts';
import { Game } from './game.tsx';
import { LookFields, lookRequest, SHOP_GAME } from './look.tsx';
import { Rules } from './rules.tsx';

export function Play(): VNode {
  const [draft, setDraft] = useKept('game', () => ({ ...SHOP_GAME, durationSeconds: '100' }));
  const [game, setGame] = useState<GameView>();
  const [ended, setEnded] = useState<GameView>();
  const start = useAction();
  const change = (changes: Partial<typeof draft>): void => setDraft({ ...draft, ...changes });

  async function deal(): Promise<void> {
    const body = {
      ...lookRequest(draft),
      durationSeconds: typedNumber(draft.durationSeconds),
      pictures: true,
    };
    setGame(await json<GameView>('cards/games', { body }));
  }

  function end(last: GameView): void {
    setEnded(last);
    setGame(undefined);
  }

  if (game) return <Game opening={game} onEnd={end} />;
  return (
    <>
      {ended && <FinalScore game={ended} />}
      <div class="halves">
        <Panel
          title="Against the clock"
          note={`${counted(Number(draft.n) * Number(draft.k) + 1, 'item')} on the table.`}
        >
          <Form error={start.error} onSubmit={(): Promise<void> => start.run(deal)}>
            <div class="fields tight">
              <LookFields look={draft} change={change} />
              <TextField label="Seconds" numeric {...binder(draft, change)('durationSeconds')} />
            </div>
            <div class="row">
              <Button type="submit" class="primary" inactive={start.busy}>
                {ended ? 'Play again' : 'Start the game'}
              </Button>
            </div>
          </Form>
        </Panel>
        <Rules />
      </div>
    </>
  );
}

function FinalScore({ game: { status, score, right, wrong } }: { game: GameView }): VNode {
  const result = useRef<HTMLDivElement>(null);
  // Not the button: a player still pressing Enter would start again without seeing the score.
  useLayoutEffect(() => result.current?.focus(), []);
  return (
    <div ref={result} tabIndex={-1} class="final-score">
      <Panel title={status === 'finished' ? 'Time is up' : 'Game stopped'}>
        <output class="headline">{counted(score, 'point')}</output>
        <Facts
          facts={{
            Right: right,
            Wrong: wrong,
            Accuracy: right + wrong > 0 ? percent(right / (right + wrong)) : NOTHING,
          }}
        />
      </Panel>
    </div>
  );
}
