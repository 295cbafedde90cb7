import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DeckRequest } from '../../contracts/cards.ts';
import { download, send } from '../api/client.ts';
import { useAction } from '../api/use-action.ts';
import { useReply } from '../api/use-reply.ts';
import { Button } from '../ui/button.tsx';
import { binder, CheckField, SelectField, TextField } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Panel } from '../ui/layout.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { SvgImage } from '../ui/svg-image.tsx';
import { useKept } from '../ui/use-kept.ts';
import { type DeckDraft, deckRequest, FIRST_DECK } from './deck-draft.ts';
import { LookFields } from './look.tsx';

const PAUSE_MS = 200;
const PAPERS: Record<DeckRequest['paper'], string> = { a4: 'A4', letter: 'Letter' };
const CARD_SIZES: Record<DeckRequest['cardSize'], string> = {
  mini: 'Mini',
  bridge: 'Bridge',
  poker: 'Poker',
  square: 'Square',
  tarot: 'Tarot',
  large: 'Large',
};

const drawSeed = (): number => Math.floor(Math.random() * 1e6);

async function loadSheet(body: object, signal: AbortSignal): Promise<{ svg: string; pages: number }> {
  const reply = await send('cards/deck', { body, signal });
  return { svg: await reply.text(), pages: Number(reply.headers.get('x-page-count')) };
}

export function Deck(): VNode {
  const [draft, setDraft] = useKept('deck', () => FIRST_DECK);
  const [drawnSeed, setDrawnSeed] = useKept('deck seed', drawSeed);
  const [page, setPage] = useState(0);
  const saving = useAction();
  const request = deckRequest(draft, drawnSeed);
  const preview = { ...request, format: 'svg', page: page + 1 };
  const sheet = useReply(JSON.stringify(preview), (signal) => loadSheet(preview, signal), PAUSE_MS);
  const bind = binder(draft, change);

  function change(changes: Partial<DeckDraft>): void {
    setDraft({ ...draft, ...changes });
    setPage(0);
    saving.clearError();
  }

  function shuffle(): void {
    setDrawnSeed(drawSeed());
    change({ seed: '' });
  }

  return (
    <div class="with-lead">
      <Panel
        title="Print a deck"
        note="Every item is the answer equally often. Print at 100%, on card stock."
      >
        <Form error={sheet.error ?? saving.error}>
          <div class="fields tight">
            <LookFields look={draft} change={change} />
            <TextField label="Cards" numeric {...bind('size')} placeholder="up to 60" />
            <TextField label="Match share" numeric {...bind('matchShare')} placeholder="0.5" />
            <TextField label="Seed" numeric {...bind('seed')} placeholder={drawnSeed} />
            <SelectField label="Paper" {...bind('paper')} choices={Object.entries(PAPERS)} />
            <SelectField label="Card size" {...bind('cardSize')} choices={Object.entries(CARD_SIZES)} />
            <TextField label="Bleed (mm)" numeric {...bind('bleed')} placeholder="0" />
          </div>
          {draft.theme === 'text' && (
            <TextField
              label="Your own names"
              rows={3}
              {...bind('names')}
              placeholder={'cat, dog, owl, fox, hen\nred, blue, green, white, grey'}
              hint="Optional. A line for each category, with a name for each item."
            />
          )}
          <div class="row spaced">
            <CheckField label="Cut marks" {...bind('cutMarks')} />
            <CheckField label="Item cards" {...bind('itemCards')} />
            <CheckField label="Answer key" {...bind('answerKey')} />
          </div>
          <div class="row">
            <Button
              class="primary"
              inactive={saving.busy}
              onClick={(): Promise<void> =>
                saving.run(() => download('cards/deck', { body: { ...request, format: 'pdf' } }))
              }
            >
              Download the PDF
            </Button>
            <Button onClick={shuffle}>Deal again</Button>
          </div>
        </Form>
      </Panel>
      <Panel
        title="Preview"
        stale={sheet.stale}
        tools={
          sheet.data && <Stepper noun="page" position={page} count={sheet.data.pages} onChange={setPage} />
        }
      >
        <div class="sheet">
          {sheet.data && <SvgImage svg={sheet.data.svg} label={`Page ${page + 1} of the deck`} />}
        </div>
      </Panel>
    </div>
  );
}
