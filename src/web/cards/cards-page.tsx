import type { VNode } from 'preact';
import { PageHead } from '../ui/layout.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Counts } from './counts.tsx';
import { Deck } from './deck.tsx';
import { Play } from './play.tsx';
import { OpenRoom } from './room/open-room.tsx';
import { Room } from './room/room.tsx';

const VIEWS = { play: 'Play', room: 'Friends', counts: 'Count', deck: 'Print' };

export function CardsPage({ view, id }: { view?: string; id?: string }): VNode {
  // A guest may have no key, and so no use for the other views.
  if (view === 'room' && id) return <Room key={id} id={id} />;
  const current = view === 'room' || view === 'counts' || view === 'deck' ? view : 'play';
  return (
    <>
      <PageHead
        title="Cards"
        note="Geistesblitz at any size. Every card points to exactly one item on the table."
        tools={<Tabs label="Cards" base="#/cards/" tabs={VIEWS} current={current} />}
      />
      {current === 'play' && <Play />}
      {current === 'room' && <OpenRoom />}
      {current === 'counts' && <Counts />}
      {current === 'deck' && <Deck />}
    </>
  );
}
