import type { VNode } from 'preact';
import { PageHead } from '../ui/layout.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Counts } from './counts.tsx';
import { Deck } from './deck.tsx';
import { Play } from './play.tsx';

const VIEWS = { play: 'Play', counts: 'Count', deck: 'Print' };

export function CardsPage({ view }: { view?: string }): VNode {
  const current = view === 'counts' || view === 'deck' ? view : 'play';
  return (
    <>
      <PageHead
        title="Cards"
        note="Geistesblitz at any size. Every card points to exactly one item on the table."
        tools={<Tabs label="Cards" base="#/cards/" tabs={VIEWS} current={current} />}
      />
      {current === 'play' && <Play />}
      {current === 'counts' && <Counts />}
      {current === 'deck' && <Deck />}
    </>
  );
}
