import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TrialDetail } from '../../../contracts/experiments.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { duration } from '../../format.ts';
import { Facts } from '../../ui/layout.tsx';
import { Stepper } from '../../ui/stepper.tsx';
import { ArchivePlot } from './archive-plots.tsx';
import { Board } from './board.tsx';
import { TraceChart } from './trace-chart.tsx';

export function TrialView({ trial }: { trial: TrialDetail }): VNode {
  const { archive, components, metrics, solved } = trial;
  const [picked, setPicked] = useState<number>();
  // The board of least penalty need not be in the archive, and then none is selected.
  const selected = picked ?? archive.findIndex(({ grid }) => grid === trial.grid);
  const grid = picked === undefined ? trial.grid : archive[picked].grid;
  return (
    <div class="trial">
      <figure class="stack">
        <figcaption>
          <b>{grid === trial.grid ? `Best board of run ${trial.run}` : `Archive board ${selected + 1}`}</b>
        </figcaption>
        <Board grid={grid} clues={trial.clues} />
      </figure>
      <div class="stack">
        <Facts
          facts={{
            Outcome: solved ? 'Solved' : 'Unsolved',
            Evaluations: grouped(trial.evaluations),
            Time: duration(trial.runtimeMs),
            Penalty: grouped(metrics.penalty),
            'Valid groups': `${metrics.validGroups}/27`,
          }}
        />
        {archive.length > 0 ? (
          <figure class="stack">
            <figcaption>
              <b>Archive</b>{' '}
              {solved
                ? 'A solution dominates every other board, so it is all that remains.'
                : `${counted(archive.length, 'board')} that no other beats on every objective. Pick one to see it.`}
            </figcaption>
            <ArchivePlot
              components={components}
              vectors={archive.map(({ objectives }) => objectives)}
              selected={selected}
              onSelect={setPicked}
            />
            <div class="row">
              <Stepper noun="board" position={selected} count={archive.length} onChange={setPicked}>
                {selected < 0 ? <output>{counted(archive.length, 'board')}</output> : undefined}
              </Stepper>
              {selected >= 0 && <span class="note">({archive[selected].objectives.join(', ')})</span>}
            </div>
          </figure>
        ) : (
          <TraceChart trial={trial} />
        )}
      </div>
    </div>
  );
}
