import type { VNode } from 'preact';
import { PageHead } from '../ui/layout.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { ContestFile } from './contest-file.tsx';
import { OnePond } from './one-pond.tsx';
import { Tests } from './tests.tsx';

const VIEWS = { one: 'Explore', file: 'Contest file', tests: 'Make tests' };

export function PondPage({ view }: { view?: string }): VNode {
  const current = view === 'file' || view === 'tests' ? view : 'one';
  return (
    <>
      <PageHead
        title="Pond"
        note="Drops fall on random columns and run downhill. How many until the turtle gets wet?"
        tools={<Tabs label="Pond" base="#/pond/" tabs={VIEWS} current={current} />}
      />
      {current === 'one' && <OnePond />}
      {current === 'file' && <ContestFile />}
      {current === 'tests' && <Tests />}
    </>
  );
}
