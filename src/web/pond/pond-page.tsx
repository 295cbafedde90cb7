import type { VNode } from 'preact';
import type { DistributionReply, ExpectationReply } from '../../contracts/pond.ts';
import { json, send } from '../api/client.ts';
import { useReply } from '../api/use-reply.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { PageHead, Panel } from '../ui/layout.tsx';
import { SvgImage } from '../ui/svg-image.tsx';
import { useKept } from '../ui/use-kept.ts';
import { Answer } from './answer.tsx';
import { CrossSection } from './cross-section.tsx';
import { EXAMPLES, isPond, randomDepths, readDepths } from './depths.ts';
import { Distribution } from './distribution.tsx';

/** Beyond these, columns are too thin to drag, and the service draws the pond. */
const MOST_DRAGGABLE = 60;
const PAUSE_MS = 40;

interface Solved {
  depths: number[];
  expectation: ExpectationReply;
  distribution: DistributionReply;
  diagram?: string;
}

async function solve(depths: unknown[], signal: AbortSignal): Promise<Solved> {
  const call = { body: { depths }, signal };
  // Alone at first, so that a faulty pond is refused once.
  const expectation = await json<ExpectationReply>('pond/expectation', call);
  const [distribution, diagram] = await Promise.all([
    json<DistributionReply>('pond/distribution', call),
    depths.length > MOST_DRAGGABLE ? send('pond/diagram', call).then((reply) => reply.text()) : undefined,
  ]);
  return { depths: depths as number[], expectation, distribution, diagram };
}

export function PondPage(): VNode {
  const [text, setText] = useKept('pond', () => Object.values(EXAMPLES)[0]);
  const typed = readDepths(text);
  const { data, error, stale } = useReply(JSON.stringify(typed), (signal) => solve(typed, signal), PAUSE_MS);
  const depths = isPond(typed) ? typed : (data?.depths ?? [1]);
  const setDepths = (changed: number[]): void => setText(changed.join(' '));
  const draggable = depths.length <= MOST_DRAGGABLE;
  const fitsDepths = !error && data?.depths.length === depths.length;

  return (
    <>
      <PageHead
        title="Pond"
        note="Drops fall on random columns and run downhill. How many fall before one wets the turtle on the first column?"
      />
      <div class="pond">
        <Panel
          title="Shape the pond"
          note={draggable ? 'Drag a column, or use the arrow keys.' : 'There are too many columns to drag.'}
          tools={
            <>
              <Button
                aria-label="Remove a column"
                inactive={depths.length === 1}
                onClick={(): void => setDepths(depths.slice(0, -1))}
              >
                − Column
              </Button>
              <Button
                aria-label="Add a column"
                onClick={(): void => setDepths([...depths, depths[depths.length - 1]])}
              >
                + Column
              </Button>
            </>
          }
        >
          {draggable && (
            <CrossSection
              depths={depths}
              shape={fitsDepths ? data?.expectation : undefined}
              onChange={setDepths}
            />
          )}
          {!draggable && data?.diagram && <SvgImage svg={data.diagram} label="The pond and its basins" />}
          <Form error={error}>
            <TextField label="Depths, from the left" path="depths" rows={2} value={text} onChange={setText} />
            <div class="row">
              <span class="note">Try</span>
              {Object.entries(EXAMPLES).map(([name, example]) => (
                <Button key={name} class="chip" onClick={(): void => setText(example)}>
                  {name}
                </Button>
              ))}
              <Button class="chip" onClick={(): void => setText(randomDepths())}>
                Random
              </Button>
            </div>
          </Form>
        </Panel>
        <Panel title="Expected drops" note="Until the turtle gets wet." stale={stale && !error}>
          {data && !error ? (
            <Distribution reply={data.distribution} />
          ) : (
            <p class="note">{error && 'There is no answer for these depths.'}</p>
          )}
        </Panel>
      </div>
      {data && !error && <Answer reply={data.expectation} stale={stale} />}
    </>
  );
}
