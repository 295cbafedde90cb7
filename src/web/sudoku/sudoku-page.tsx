import type { VNode } from 'preact';
import type { Catalogue } from '../../contracts/catalogue.ts';
import { useGet } from '../api/use-reply.ts';
import { Awaited } from '../ui/failure.tsx';
import { PageHead, Panel } from '../ui/layout.tsx';
import { ExperimentForm } from './form/experiment-form.tsx';
import { History } from './history.tsx';
import { Presets } from './presets.tsx';

export function SudokuPage({ withPresets }: { withPresets: boolean }): VNode {
  const catalogue = useGet<Catalogue>('sudoku/catalogue');
  return (
    <>
      <PageHead
        title="Sudoku experiments"
        note="Race search algorithms on the same puzzles, seeds and budget, and see which differences are real."
      />
      {withPresets && <Presets />}
      <div class="with-aside">
        <Panel title="Design your own">
          {catalogue.data ? <ExperimentForm catalogue={catalogue.data} /> : <Awaited {...catalogue} />}
        </Panel>
        <History />
      </div>
    </>
  );
}
